package lab

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

func helmReleases() schema.GroupVersionResource {
	return helmv2.GroupVersion.WithResource("helmreleases")
}

// playHelmController installs nothing. It only reports success, so that the Kustomizations that wait for a HelmRelease go on.
func (l *Lab) playHelmController(ctx context.Context) error {
	list, err := listAs[helmv2.HelmReleaseList](ctx, l, helmReleases())
	if err != nil {
		return err
	}
	for _, release := range list.Items {
		if release.Status.ObservedGeneration == release.Generation {
			continue
		}
		patch := fmt.Appendf(nil,
			`{"status":{"observedGeneration":%d,"conditions":[`+
				`{"type":"Ready","status":"True","reason":"StandIn","message":"","lastTransitionTime":%q}]}}`,
			release.Generation, time.Now().UTC().Format(time.RFC3339))
		_, err := l.dynamic.Resource(helmReleases()).Namespace(release.Namespace).
			Patch(ctx, release.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "helm-controller"}, "status")
		if isLasting(err) {
			return err
		}
	}
	return nil
}

// ServeCharts packages the charts in these folders, and returns the URL of a Helm repository that has them.
func (l *Lab) ServeCharts(dirs ...string) string {
	l.t.Helper()
	repository := l.t.TempDir()
	l.Run(append([]string{"helm", "package", "--destination", repository}, dirs...)...)
	l.Run("helm", "repo", "index", repository)
	server := httptest.NewServer(http.FileServer(http.Dir(repository)))
	l.t.Cleanup(server.Close)
	return server.URL
}

// Template returns what helm template makes of a live HelmRelease. source-controller fetches the chart, and Helm merges the values.
func (l *Lab) Template(namespace, name string) string {
	l.t.Helper()
	var release helmv2.HelmRelease
	l.must(json.Unmarshal([]byte(l.Run("kubectl", "get", "helmrelease", name, "--namespace="+namespace, "--output=json")), &release))
	command := []string{"helm", "template", release.GetReleaseName(), l.fetchChart(release), "--namespace=" + release.GetReleaseNamespace()}
	for _, reference := range release.Spec.ValuesFrom {
		command = append(command, "--values="+l.File(l.readValues(namespace, reference)))
	}
	if release.Spec.Values != nil {
		command = append(command, "--values="+l.File(string(release.Spec.Values.Raw)))
	}
	return l.Run(command...)
}

func (l *Lab) readValues(namespace string, reference helmv2.ValuesReference) string {
	l.t.Helper()
	var object struct{ Data map[string]string }
	text := l.Run("kubectl", "get", strings.ToLower(reference.Kind), reference.Name, "--namespace="+namespace,
		"--output=json", fmt.Sprint("--ignore-not-found=", reference.Optional))
	if text == "" {
		return ""
	}
	l.must(json.Unmarshal([]byte(text), &object))
	values, exists := object.Data[reference.GetValuesKey()]
	if !exists || reference.TargetPath != "" {
		l.t.Fatalf("the lab cannot read the values %+v", reference)
	}
	if reference.Kind != "Secret" {
		return values
	}
	decoded, err := base64.StdEncoding.DecodeString(values)
	l.must(err)
	return string(decoded)
}

// fetchChart creates the HelmChart that helm-controller would, and returns the path of its artifact.
func (l *Lab) fetchChart(release helmv2.HelmRelease) string {
	l.t.Helper()
	wanted := release.Spec.Chart.Spec
	chart := sourcev1.HelmChart{
		TypeMeta:   metav1.TypeMeta{APIVersion: sourcev1.GroupVersion.String(), Kind: sourcev1.HelmChartKind},
		ObjectMeta: metav1.ObjectMeta{Namespace: cmp.Or(wanted.SourceRef.Namespace, release.Namespace), Name: release.GetHelmChartName()},
		Spec: sourcev1.HelmChartSpec{
			Chart: wanted.Chart, Version: wanted.Version, Interval: release.Spec.Interval,
			ReconcileStrategy: wanted.ReconcileStrategy, ValuesFiles: wanted.ValuesFiles,
			SourceRef: sourcev1.LocalHelmChartSourceReference{Kind: wanted.SourceRef.Kind, Name: wanted.SourceRef.Name},
		},
	}
	text, err := json.Marshal(chart)
	l.must(err)
	// A new HelmChart each time cannot hold the artifact of an older commit.
	file := "--filename=" + l.File(string(text))
	l.Run("kubectl", "create", file)
	defer l.Run("kubectl", "delete", file)
	l.Eventually(func() error {
		l.must(json.Unmarshal([]byte(l.Run("kubectl", "get", file, "--output=json")), &chart))
		if chart.Status.Artifact == nil {
			return fmt.Errorf("the chart %s has not been fetched: %v", wanted.Chart, chart.Status.Conditions)
		}
		return nil
	})
	l.t.Logf("source-controller fetched %s %s from the %s %s", wanted.Chart, chart.Status.Artifact.Revision,
		wanted.SourceRef.Kind, wanted.SourceRef.Name)
	return l.download(chart.Status.Artifact.URL)
}

func (l *Lab) download(url string) string {
	l.t.Helper()
	request, err := http.NewRequestWithContext(l.t.Context(), http.MethodGet, url, nil)
	l.must(err)
	response, err := http.DefaultClient.Do(request)
	l.must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	l.must(err)
	if response.StatusCode != http.StatusOK {
		l.t.Fatalf("%s: %s", url, response.Status)
	}
	name := filepath.Join(l.t.TempDir(), "chart.tgz")
	l.must(os.WriteFile(name, data, 0o644))
	return name
}
