package helm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Unmanaged is the annotation with which k3s neither upgrades nor uninstalls a HelmChart's release.
const Unmanaged = "helmcharts.helm.cattle.io/unmanaged"

// K3sManager stands for k3s' Helm controller in the marks of generated objects.
const K3sManager = "helm.cattle.io"

// IsUnmanaged reports whether k3s has let go of a HelmChart.
func IsUnmanaged(chart manifest.Object) bool { return kube.Annotations(chart)[Unmanaged] != nil }

// ConfigOf identifies the HelmChartConfig that k3s lays over a HelmChart.
func ConfigOf(chart manifest.Object) manifest.ID {
	id := chart.ID()
	id.Kind = "HelmChartConfig"
	return id
}

// KeyOfChart returns the release of a k3s HelmChart.
func KeyOfChart(chart manifest.Object) Key {
	return Key{cmp.Or(chart.Text("spec", "targetNamespace"), chart.ID().Namespace), chart.ID().Name}
}

// FromK3s reads a HelmChart. commentsOf returns those that an object has in its file.
// It also returns the fields that have no counterpart, or an error that says why Flux cannot take the release over.
func (c Index) FromK3s(
	chart manifest.Object, commentsOf func(manifest.Object) []yamledit.Comment,
) (r Release, dropped []string, err error) {
	spec, key := value.At[value.Map](chart.Fields, "spec"), KeyOfChart(chart)
	r = Release{
		Name: key.Name, Namespace: key.Namespace, Timeout: chart.Text("spec", "timeout"),
		CreateNamespace: value.At[bool](spec, "createNamespace"),
	}
	if r.Chart, err = c.k3sChart(chart); err != nil {
		return r, nil, err
	}
	comments := commentsOf(chart)
	r.Chart.Comments = slices.Concat(
		yamledit.Moved(comments, []string{"spec", "chart"}, []string{"spec", "chart", "spec", "chart"}),
		yamledit.Moved(comments, []string{"spec", "version"}, []string{"spec", "chart", "spec", "version"}),
		yamledit.Moved(comments, []string{"spec", "timeout"}, []string{"spec", "timeout"}),
		yamledit.Moved(comments, []string{"spec", "targetNamespace"}, []string{"spec", "targetNamespace"}),
		yamledit.Moved(comments, []string{"spec", "repo"}, []string{"spec", "url"}))
	// The order is that of the files which k3s hands to Helm.
	for _, object := range []manifest.Object{chart, c.Objects[ConfigOf(chart)]} {
		layers, err := k3sLayers(object, commentsOf(object))
		if err != nil {
			return r, nil, err
		}
		r.Layers = append(r.Layers, layers...)
	}
	carried := strings.Fields(
		`chart version repo repoCA repoCAConfigMap authSecret authPassCredentials dockerRegistrySecret plainHTTP
		targetNamespace createNamespace timeout valuesContent values valuesSecrets set bootstrap insecureSkipTLSVerify
		driver`)
	for _, fields := range []value.Map{spec, value.At[value.Map](c.Objects[ConfigOf(chart)].Fields, "spec")} {
		dropped = append(dropped, slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(field string) bool {
			return slices.Contains(carried, field)
		})...)
	}
	return r, dropped, r.Set(k3sSettings(value.At[value.Map](spec, "set"), comments))
}

func (c Index) k3sChart(object manifest.Object) (Chart, error) {
	spec := object.Fields["spec"]
	text, flag := func(path ...string) string {
		return value.At[string](spec, path...)
	}, func(key string) bool { return value.At[bool](spec, key) }
	repository := &Repository{
		URL: text("repo"), Secret: text("authSecret", "name"), CA: text("repoCA"),
		PassCredentials: flag("authPassCredentials"),
	}
	chart := Chart{Name: text("chart"), Version: text("version"), Repository: repository}
	if strings.HasPrefix(chart.Name, "oci://") {
		repository.URL = strings.TrimSuffix(chart.Name, "/"+path.Base(chart.Name))
		chart.Name = path.Base(chart.Name)
		repository.Secret = cmp.Or(text("dockerRegistrySecret", "name"), repository.Secret)
		repository.PlainHTTP = flag("plainHTTP")
	}
	if name := text("repoCAConfigMap", "name"); name != "" {
		configMap := c.Objects[fluxapi.ID("", "ConfigMap", object.ID().Namespace, name)]
		certificates := value.At[value.Map](configMap.Fields, "data")
		if len(certificates) == 0 {
			return chart, fmt.Errorf(
				"its CA is in the ConfigMap %s, which is not in this repository; put the certificate in repoCA", name)
		}
		for _, key := range slices.Sorted(maps.Keys(certificates)) {
			repository.CA = strings.TrimSpace(repository.CA+"\n"+value.At[string](certificates, key)) + "\n"
		}
	}
	switch {
	case text("chartContent") != "":
		return chart, errors.New("its chart is packed into chartContent; push the chart to a repository")
	case flag("bootstrap"):
		return chart, errors.New("it is a bootstrap chart, which the cluster needs before Flux can run")
	case flag("insecureSkipTLSVerify"):
		//nolint:staticcheck // Flux is a name.
		return chart, errors.New("Flux cannot skip TLS verification; give the certificate in repoCA")
	case text("driver") != "" && text("driver") != "secret":
		return chart, errors.New("its history is not kept in Secrets, where Flux looks for it")
	case repository.URL == "" || strings.Contains(chart.Name, "://") || strings.Contains(repository.URL, "%{"):
		return chart, errors.New("its chart is not in a repository; set repo, chart and version")
	case HasCredentials(repository.URL):
		return chart, errors.New("its repository's URL holds credentials; move them to an authSecret")
	}
	chart.Name = path.Base(chart.Name)
	return chart, nil
}

// HasCredentials reports whether a URL has a user or password in it.
func HasCredentials(address string) bool {
	parsed, err := url.Parse(address)
	return err != nil && strings.Contains(address, "@") || err == nil && parsed.User != nil
}

func k3sLayers(object manifest.Object, comments []yamledit.Comment) ([]Layer, error) {
	content := object.Text("spec", "valuesContent")
	values, err := ParseValues([]byte(content))
	if err != nil {
		return nil, fmt.Errorf("the valuesContent of %s is not valid: %w", object.ID(), err)
	}
	layers := []Layer{
		{Values: values, Text: content},
		{
			Values:   value.At[value.Map](object.Fields, "spec", "values"),
			Comments: yamledit.Moved(comments, []string{"spec", "values"}, nil),
		},
	}
	for _, secret := range value.At[value.List](object.Fields, "spec", "valuesSecrets") {
		for _, key := range value.At[value.List](secret, "keys") {
			layers = append(layers, Layer{
				Secret: &SecretKey{
					value.At[string](secret, "name"), value.At[string](key), value.At[bool](secret, "ignoreUpdates"),
				},
			})
		}
	}
	return layers, nil
}

// k3sSettings types values as k3s does: only a bare number, a boolean or null goes through --set.
func k3sSettings(set value.Map, comments []yamledit.Comment) []Setting {
	var settings []Setting
	for _, key := range slices.Sorted(maps.Keys(set)) {
		setting := Setting{Key: key, Value: fmt.Sprint(set[key])}
		text, isText := set[key].(string)
		if isText && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text)) {
			setting.Value, setting.AsString = EscapeCommas(text), true
		} else if set[key] == nil {
			setting.Value = "null"
		}
		for _, comment := range yamledit.Moved(comments, []string{"spec", "set", key}, nil) {
			setting.Comment = comment
		}
		settings = append(settings, setting)
	}
	return settings
}
