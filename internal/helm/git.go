package helm

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// These help a reader put together a release whose chart is in Git.
// Each reports whether all is well, and adds a finding if not.

// CheckGitChart makes sure that the chart is there.
func (r Release) CheckGitChart(findings *finding.List) bool {
	if definition := path.Join(r.Chart.Name, "Chart.yaml"); !r.Chart.Tree.IsFile(definition) {
		findings.Add(finding.PathMissing.At(r.Position, "The chart of %s is missing: there is no %s.",
			r.Name, definition))
		return false
	}
	return true
}

// AddFile adds a values file as the next layer.
func (r *Release) AddFile(tree *filetree.Tree, name string, at finding.Position, findings *finding.List) bool {
	text, err := tree.ReadFile(name)
	if err != nil || !tree.IsFile(name) {
		findings.Add(finding.PathMissing.At(at, "The values file %s of %s is missing.", name, r.Name))
		return false
	}
	values, err := ParseValues(text)
	if errors.Is(err, ErrSeveralDocuments) {
		findings.Add(finding.ChartValues.At(at, "In %s, %v.", name, err).WithFix(OneDocumentFix))
		return false
	} else if err != nil {
		findings.Add(finding.ChartValues.At(at, "%s is not a values file: %v.", name, err).WithFix("fix the file"))
		return false
	}
	r.Layers = append(r.Layers,
		Layer{Values: values, File: name, InRemote: r.Chart.Remote != nil && tree == r.Chart.Tree})
	return true
}

// CheckOrder makes sure that the values come out the same although Flux takes the files beside a remote chart first.
func (r Release) CheckOrder(findings *finding.List) bool {
	asFlux := r
	asFlux.Layers = slices.Concat(
		lists.Filter(r.Layers, func(l Layer) bool { return l.InRemote }),
		lists.Reject(r.Layers, func(l Layer) bool { return l.InRemote }))
	differing := r.Facts().Differences(asFlux.Facts())
	if len(differing) > 0 {
		findings.Add(finding.ChartValues.At(r.Position,
			"Flux takes the values files beside a chart in another source first, which would change %s of %s.",
			words.List(differing), r.Name).
			WithFix("list those files first, and delete the earlier values that they override"))
	}
	return len(differing) == 0
}

// LocalFiles lists what Flux must see of a chart in the migrated branch.
// Files other than Helm's own count only if a template reads files.
func (c Chart) LocalFiles() []string {
	if c.Tree == nil || c.Remote != nil {
		return nil
	}
	readsFiles := slices.ContainsFunc(c.Tree.Under(path.Join(c.Name, "templates")), func(name string) bool {
		text, _ := c.Tree.ReadFile(name) // A template past the limits is no use to Helm either.
		return bytes.Contains(text, []byte(".Files"))
	})
	return lists.Reject(c.Tree.Under(c.Name), func(name string) bool {
		inChart := filetree.Rel(c.Name, name)
		return strings.Contains("/"+inChart, "/.") || !kube.ChartOwns(".", inChart) && (!readsFiles || c.Name == ".")
	})
}
