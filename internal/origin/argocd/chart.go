package argocd

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func (a *application) readRepositoryChart() {
	url := strings.TrimSuffix(a.text("repoURL"), "/")
	if !strings.Contains(url, "://") {
		url = "oci://" + url // Argo CD writes a registry without its scheme.
	}
	if helm.HasCredentials(url) {
		a.refuse([]string{"source", "repoURL"}, "has credentials in its repository's URL.")
		return
	}
	repository := &helm.Repository{URL: url, PassCredentials: value.At[bool](a.source, "helm", "passCredentials")}
	a.readRelease(helm.Chart{Name: a.text("chart"), Version: a.text("targetRevision"), Repository: repository})
}

func (a *application) readGitChart() {
	if slices.ContainsFunc(a.tree.Under(path.Join(a.dir, "templates")), func(name string) bool {
		text, _ := a.tree.ReadFile(name) // A template past the limits is no use to Helm either.
		return bytes.Contains(text, []byte(group+"/")) && bytes.Contains(text, []byte("kind: Application"))
	}) {
		a.refuse([]string{"source", "path"}, "is a chart that renders Applications, which cannot be followed without running Helm.")
		return
	}
	a.readRelease(helm.Chart{Name: a.dir, Tree: a.tree, Remote: a.remote})
}

// readRelease layers the values in Argo CD's order: valueFiles, then valuesObject or else values, then parameters.
func (a *application) readRelease(chart helm.Chart) {
	at, settings := []string{"source", "helm"}, value.At[value.Map](a.source, "helm")
	a.reportOtherKeys(settings, at, "releaseName valueFiles ignoreMissingValueFiles values valuesObject parameters skipCrds passCredentials "+
		"kubeVersion apiVersions",
		func(field []string, key string) {
			if key == "fileParameters" || key == "namespace" {
				a.refuseKey(field, key)
			} else {
				a.warnOfKey(field, key)
			}
		})
	r := &helm.Release{
		Position: a.Position, Name: cmp.Or(a.text("helm", "releaseName"), a.ID().Name), Namespace: a.namespace(),
		Chart: chart, SkipCRDs: value.At[bool](settings, "skipCrds"), NoHistory: true, Kubernetes: a.text("helm", "kubeVersion"),
	}
	for _, api := range value.At[value.List](settings, "apiVersions") {
		r.APIs = append(r.APIs, value.At[string](api))
	}
	if chart.Repository != nil && (r.Kubernetes != "" || r.APIs != nil) {
		a.warnOfKey(at, "kubeVersion or apiVersions")
	}
	ok := chart.Repository != nil || r.CheckGitChart(&a.findings)
	for _, file := range value.At[value.List](settings, "valueFiles") {
		ok = a.addValuesFile(r, value.At[string](file)) && ok
	}
	inline := helm.Layer{Values: value.At[value.Map](settings, "valuesObject")}
	var err error
	if inline.Values == nil {
		inline.Text = a.text("helm", "values")
		inline.Values, err = helm.ParseValues([]byte(inline.Text))
	}
	r.Layers = append(r.Layers, inline)
	if err = cmp.Or(err, r.Set(a.parameters())); err != nil {
		a.refuse(at, "has values that are not valid: %v.", err)
	} else if ok && r.CheckOrder(&a.findings) {
		a.release = r
	}
}

func (a *application) addValuesFile(r *helm.Release, written string) bool {
	at := []string{"source", "helm", "valueFiles"}
	name := path.Join(a.dir, written)
	if strings.HasPrefix(written, "/") {
		name = path.Clean(written)[1:]
	}
	switch {
	case r.Chart.Repository != nil || strings.Contains(written, "://") || strings.ContainsAny(written, "$*") || !fs.ValidPath(name):
		a.refuse(at, "takes values from a file that is not at a fixed path of a Git repository.")
		return false
	case !a.tree.IsFile(name) && value.At[bool](a.source, "helm", "ignoreMissingValueFiles"):
		return true
	}
	a.reads(name)
	return r.AddFile(a.tree, name, a.Locate(append([]string{"spec"}, at...)...), &a.findings)
}

func (a *application) parameters() []helm.Setting {
	var settings []helm.Setting
	for _, parameter := range value.At[value.List](a.source, "helm", "parameters") {
		name, val := value.At[string](parameter, "name"), value.At[string](parameter, "value")
		if _, isText := value.Get(parameter, "value").(string); strings.Contains(val, "$") || !isText && value.Get(parameter, "value") != nil {
			a.refuse([]string{"source", "helm", "parameters"}, "sets %s to what is not a plain string. Argo CD fills in variables there.", name)
		}
		// Braces make a list, whose commas stay.
		if !strings.HasPrefix(val, "{") || !strings.HasSuffix(val, "}") {
			val = helm.EscapeCommas(val)
		}
		settings = append(settings, helm.Setting{Key: name, Value: val, AsString: value.At[bool](parameter, "forceString")})
	}
	return settings
}
