package argocd

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// readRelease layers the values in Argo CD's order: valueFiles, then valuesObject or else values, then parameters.
func (s *source) readRelease(chart helm.Chart) bool {
	a, at, settings := s.app, s.field("helm"), value.At[value.Map](s.spec, "helm")
	const carried = "releaseName valueFiles ignoreMissingValueFiles values valuesObject parameters skipCrds passCredentials " +
		"kubeVersion apiVersions"
	for _, key := range otherKeys(settings, carried) {
		if key == "fileParameters" || key == "namespace" && settings[key] != a.namespace() {
			a.refuse(kube.Below(at, key), "sets %s, which has no exact counterpart in Flux.", key)
		} else if key != "namespace" {
			a.warnOfKey(kube.Below(at, key), key)
		}
	}
	r := &helm.Release{
		Position: a.Position, Name: cmp.Or(s.text("helm", "releaseName"), a.name()), Namespace: a.namespace(),
		Chart: chart, SkipCRDs: value.At[bool](settings, "skipCrds"), NoHistory: true, Kubernetes: s.text("helm", "kubeVersion"),
	}
	for _, api := range value.At[value.List](settings, "apiVersions") {
		r.APIs = append(r.APIs, value.At[string](api))
	}
	if chart.Tree == nil && (r.Kubernetes != "" || r.APIs != nil) {
		a.warnOfKey(at, "kubeVersion or apiVersions")
	}
	ok := chart.Tree == nil || r.CheckGitChart(&a.findings)
	for i, file := range value.At[value.List](settings, "valueFiles") {
		// Helm starts from a chart's own values anyway.
		if written := value.At[string](file); i > 0 || chart.Tree != nil || path.Clean(written) != "values.yaml" {
			ok = s.addValuesFile(r, written) && ok
		}
	}
	inline := helm.Layer{Values: value.At[value.Map](settings, "valuesObject")}
	var err error
	if inline.Values == nil {
		inline.Text = s.text("helm", "values")
		inline.Values, err = helm.ParseValues([]byte(inline.Text))
	}
	r.Layers = append(r.Layers, inline)
	if err = cmp.Or(err, r.Set(s.parameters())); err != nil {
		a.refuse(at, "has values that are not valid: %v.", err)
		return false
	}
	if ok = ok && r.CheckOrder(&a.findings); ok {
		s.releases = append(s.releases, *r)
	}
	return ok
}

// addValuesFile takes a file beside the chart or, after $NAME/, one of the source with that ref.
func (s *source) addValuesFile(r *helm.Release, written string) bool {
	at, from, name := s.field("helm", "valueFiles"), s.revision, path.Join(s.dir, written)
	first, rest, _ := strings.Cut(written, "/")
	if lender := slices.IndexFunc(s.app.sources, func(other *source) bool { return "$"+other.text("ref") == first }); lender >= 0 {
		from, name = s.app.sources[lender].revision, path.Clean(rest)
	} else if first == "" {
		name = path.Clean(rest)
	}
	switch {
	case strings.Contains(written, "://") || strings.ContainsAny(name, "$*") || !fs.ValidPath(name):
		s.app.refuse(at, "takes values from a file that is not at a fixed path of a Git repository.")
	case from.tree == nil:
		s.app.refuse(at, "takes values from %s, which is on another server and never fetched.", written)
	case !from.tree.IsFile(name) && value.At[bool](s.spec, "helm", "ignoreMissingValueFiles"):
		return true
	case from.remote != nil && from.tree != r.Chart.Tree:
		s.app.refuse(at, "takes values from %s%s. Flux reads them only from beside the chart, or from the branch that is migrated.",
			origin.Label(from.remote), name)
	default:
		if from.remote == nil {
			s.inputs = append(s.inputs, name)
		}
		return r.AddFile(from.tree, name, s.app.locate(at), &s.app.findings)
	}
	return false
}

func (s *source) parameters() []helm.Setting {
	var settings []helm.Setting
	for _, parameter := range value.At[value.List](s.spec, "helm", "parameters") {
		name, val := value.At[string](parameter, "name"), value.At[string](parameter, "value")
		if _, isText := value.Get(parameter, "value").(string); strings.Contains(val, "$") || !isText && value.Get(parameter, "value") != nil {
			s.app.refuse(s.field("helm", "parameters"), "sets %s to what is not a plain string. Argo CD fills in variables there.", name)
		}
		// Braces make a list, whose commas stay.
		if !strings.HasPrefix(val, "{") || !strings.HasSuffix(val, "}") {
			val = helm.EscapeCommas(val)
		}
		settings = append(settings, helm.Setting{Key: name, Value: val, AsString: value.At[bool](parameter, "forceString")})
	}
	return settings
}
