package render

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
)

// readRelease layers the values in Argo CD's order: valueFiles, then valuesObject or else values, then parameters.
func (s *Source) readRelease(chart helm.Chart) bool {
	a, at, settings := s.app, s.field("helm"), s.Helm
	a.RefuseKeys(at, argoapi.Unknown{
		"fileParameters": settings.FileParameters,
		"namespace":      cmp.Or(settings.Namespace, a.Namespace()) != a.Namespace(),
	}.Set()...)
	for _, key := range settings.Unknown.Set() {
		a.WarnOfSetting(kube.Below(at, key), key)
	}
	r := &helm.Release{
		Position: a.Position, Name: cmp.Or(settings.ReleaseName, a.Name()), Namespace: a.Namespace(), Chart: chart,
		SkipCRDs: settings.SkipCRDs, SkipSchema: settings.SkipSchemaValidation,
		NoHistory: true, Kubernetes: settings.KubeVersion,
	}
	r.APIs = append(r.APIs, settings.APIVersions...)
	if chart.Tree == nil && (r.Kubernetes != "" || r.APIs != nil) {
		a.WarnOfSetting(at, "kubeVersion or apiVersions")
	}
	ok := chart.Tree == nil || r.CheckGitChart(&a.Findings)
	for i, written := range settings.ValueFiles {
		// Helm starts from a chart's own values anyway.
		if i > 0 || chart.Tree != nil || path.Clean(written) != "values.yaml" {
			ok = s.addValuesFile(r, written) && ok
		}
	}
	inline := helm.Layer{Values: settings.ValuesObject}
	var err error
	if inline.Values == nil {
		inline.Text = settings.Values
		inline.Values, err = helm.ParseValues([]byte(inline.Text))
	}
	r.Layers = append(r.Layers, inline)
	if err = cmp.Or(err, r.Set(s.parameters())); err != nil {
		a.Refuse(at, "has values that are not valid: %v.", err)
		return false
	}
	ok = ok && r.CheckOrder(&a.Findings)
	if ok {
		s.Releases = append(s.Releases, *r)
	}
	return ok
}

// addValuesFile takes a file beside the chart or, after $NAME/, one of the source with that ref.
func (s *Source) addValuesFile(r *helm.Release, written string) bool {
	at, from, name := s.field("helm", "valueFiles"), s.Revision, path.Join(s.Dir, written)
	first, rest, _ := strings.Cut(written, "/")
	lender := slices.IndexFunc(s.app.Sources, func(other *Source) bool { return "$"+other.Ref == first })
	if lender >= 0 {
		from, name = s.app.Sources[lender].Revision, path.Clean(rest)
	} else if first == "" {
		name = path.Clean(rest)
	}
	switch {
	case strings.Contains(written, "://") || strings.ContainsAny(name, "$*") || !fs.ValidPath(name):
		s.app.Refuse(at, "takes values from a file that is not at a fixed path of a Git repository.")
	case from.Tree == nil:
		s.app.Refuse(at, "takes values from %s, which is on another server and never fetched.", written)
	case !from.Tree.IsFile(name) && s.Helm.IgnoreMissingValueFiles:
		return true
	case from.Remote != nil && from.Tree != r.Chart.Tree:
		s.app.Refuse(at,
			"takes values from %s%s. Flux reads them only from beside the chart, or from the branch that is migrated.",
			from.Label(), name)
	default:
		if from.Remote == nil {
			s.Inputs = append(s.Inputs, name)
		}
		return r.AddFile(from.Tree, name, s.app.InSpec(at...), &s.app.Findings)
	}
	return false
}

func (s *Source) parameters() []helm.Setting {
	var settings []helm.Setting
	for _, parameter := range s.Helm.Parameters {
		val := parameter.Value
		if strings.Contains(val, "$") {
			s.app.Refuse(s.field("helm", "parameters"), "has a $ in %s. Argo CD fills in variables there.",
				parameter.Name)
		}
		// Braces make a list, whose commas stay.
		if !strings.HasPrefix(val, "{") || !strings.HasSuffix(val, "}") {
			val = helm.EscapeCommas(val)
		}
		settings = append(settings, helm.Setting{Key: parameter.Name, Value: val, AsString: parameter.ForceString})
	}
	return settings
}
