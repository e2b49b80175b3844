package ci

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// release is a Helm release as a job installs it.
type release struct {
	*pipeline.Release
	// template has holes in its texts and values.
	template helm.Release
	obstacle *obstacle
}

func (r *reader) readRelease(j *job, a *action) *release {
	rel := &release{Release: a.Deploy.Release}
	rel.template, rel.obstacle = rel.assemble(a, r.tree, func(text string) string { return text })
	if rel.Repository != nil && helm.HasCredentials(rel.Repository.URL) {
		rel.obstacle = obstacleAt(a.Position, "pass them with --username and --password",
			"has credentials in the URL of its chart repository")
	}
	for _, name := range rel.paths() {
		if supplier := j.Supplier(name); supplier != nil {
			rel.obstacle = cmp.Or(rel.obstacle,
				obstacleAt(a.Position, "have this job make the edits, or commit the result",
					"may get %s as an artifact of %s", name, supplier.Name))
		}
	}
	return rel
}

// assemble puts the release together, with each text passed through fill.
func (rel *release) assemble(a *action, tree *filetree.Tree, fill func(string) string) (helm.Release, *obstacle) {
	r := helm.Release{
		Position: a.Position, Name: fill(rel.Name), Namespace: fill(a.namespace), Timeout: fill(rel.Timeout),
		CreateNamespace: rel.CreateNamespace, SkipCRDs: rel.SkipCRDs, Chart: helm.Chart{Name: rel.Chart, Tree: tree},
	}
	// Flux would otherwise keep fewer revisions than Helm does, and delete the rest.
	if most, err := strconv.Atoi(cmp.Or(fill(rel.MaxHistory), "10")); err == nil {
		r.MaxHistory = &most
	}
	if from := rel.Repository; from != nil {
		r.Chart = helm.Chart{
			Name: fill(rel.Chart), Version: fill(rel.Version), Repository: &helm.Repository{URL: fill(from.URL)},
		}
		if from.HasLogin {
			r.Chart.Repository.Secret = naming.Label(r.Name + "-chart-auth")
		}
	}
	for _, content := range rel.Values {
		if content.Unknown != nil {
			return r, unreadable(content.Unknown)
		}
		text := fill(content.Text)
		values, err := helm.ParseValues([]byte(text))
		if errors.Is(err, helm.ErrSeveralDocuments) {
			return r, obstacleAt(a.Position, helm.OneDocumentFix, "gives Helm %s, in which %v",
				cmp.Or(content.Source, "a text"), err)
		} else if err != nil {
			return r, obstacleAt(a.Position,
				"Flux reads Git as it is. If the file is encrypted, put its values in a Secret that the chart reads",
				"gives Helm %s, which is no plain values file", cmp.Or(content.Source, "a text"))
		}
		r.Layers = append(r.Layers, helm.Layer{Values: values, Text: text})
	}
	var settings []helm.Setting
	for i, written := range slices.Concat(rel.Set, rel.SetString) {
		key, val, _ := strings.Cut(fill(written), "=")
		settings = append(settings, helm.Setting{Key: key, Value: val, AsString: i >= len(rel.Set)})
	}
	if err := r.Set(settings); err != nil {
		return r, obstacleAt(a.Position, "write it as KEY=VALUE", "has a --set that cannot be read")
	}
	return r, nil
}

// filled returns the release with today's values. A values file stays a file, unless the job's edits are needed.
func (rel *release) filled(j *job, a *action, tree *filetree.Tree, varying [][]string) (helm.Release, *obstacle) {
	r, failure := rel.assemble(a, tree, j.Holes.Show)
	if failure != nil {
		return r, failure
	}
	for i, content := range rel.Values {
		text, err := tree.ReadFile(content.Source)
		original, parseErr := helm.ParseValues(text)
		needsEdit := slices.ContainsFunc(value.Compare(original, r.Layers[i].Values), func(d value.Difference) bool {
			return !slices.ContainsFunc(varying, func(steps []string) bool { return slices.Equal(steps, d.Path) })
		})
		switch {
		case err != nil || parseErr != nil || needsEdit:
		case content.Source == path.Join(rel.Chart, "values.yaml") && i == 0:
			r.Layers[i] = helm.Layer{}
		default:
			r.Layers[i] = helm.Layer{Values: original, File: content.Source}
		}
	}
	return r, nil
}

// paths returns the repository's files and folders that it is made from.
func (rel *release) paths() []string {
	var names []string
	if rel.Repository == nil && rel.Chart != "" {
		names = append(names, path.Join(rel.Chart, "Chart.yaml"))
	}
	for _, content := range rel.Values {
		if content.Source != "" {
			names = append(names, content.Source)
		}
	}
	return names
}

// withValue returns a release whose last layer has a text at a path, with a comment after it.
func withValue(r helm.Release, steps []string, text, comment string) helm.Release {
	all := value.With(r.Values(), text, steps...)
	// A list is replaced whole.
	whole := steps
	for i := len(steps) - 1; i > 0; i-- {
		if _, isList := value.Get(all, steps[:i]...).(value.List); isList {
			whole = steps[:i]
		}
	}
	r.Layers = append(slices.Clip(r.Layers), helm.Layer{
		Values:   value.With(nil, value.Get(all, whole...), whole...),
		Comments: []yamledit.Comment{{Path: steps, After: comment}},
	})
	return r
}
