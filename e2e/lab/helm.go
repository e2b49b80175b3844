package lab

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	fluxmeta "github.com/fluxcd/pkg/apis/meta"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func helmReleases() schema.GroupVersionResource {
	return helmv2.GroupVersion.WithResource("helmreleases")
}

func helmCharts() schema.GroupVersionResource {
	return sourcev1.GroupVersion.WithResource("helmcharts")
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

// checkReleases is the part of Settle that waits until each HelmRelease has its newest chart and values.
func (r *round) checkReleases() error {
	ctx := r.t.Context()
	releases, err := listAs[helmv2.HelmReleaseList](ctx, r.Lab, helmReleases())
	charts, chartsErr := listAs[sourcev1.HelmChartList](ctx, r.Lab, helmCharts())
	pending := []error{err, chartsErr}
	for _, release := range releases.Items {
		if release.Spec.Suspend || slices.Contains(r.failing, release.Name) {
			continue
		}
		at := slices.IndexFunc(charts.Items, func(chart sourcev1.HelmChart) bool { return chart.Name == release.GetHelmChartName() })
		if at < 0 {
			return fmt.Errorf("%s has no HelmChart", release.Name)
		}
		switch chart := charts.Items[at]; {
		case !r.isOurs(chart.Annotations[fluxmeta.ReconcileRequestAnnotation]):
			pending = append(pending, r.poke(helmCharts(), chart.ObjectMeta), fmt.Errorf("%s was just asked", chart.Name))
		case !r.isOurs(chart.Status.LastHandledReconcileAt) || !isFetched(chart):
			pending = append(pending, fmt.Errorf("the chart %s is not fetched: %v", chart.Name, chart.Status.Conditions))
		case !r.isOurs(release.Annotations[fluxmeta.ReconcileRequestAnnotation]):
			pending = append(pending, r.poke(helmReleases(), release.ObjectMeta), fmt.Errorf("%s was just asked", release.Name))
		case !r.isOurs(release.Status.LastHandledReconcileAt) || release.Status.LastAttemptedRevision != chart.Status.Artifact.Revision ||
			!meta.IsStatusConditionTrue(release.Status.Conditions, fluxmeta.ReadyCondition):
			pending = append(pending, fmt.Errorf("the HelmRelease %s is not ready: %v", release.Name, release.Status.Conditions))
		}
	}
	return errors.Join(pending...)
}

func isFetched(chart sourcev1.HelmChart) bool {
	return chart.Status.ObservedGeneration == chart.Generation && meta.IsStatusConditionTrue(chart.Status.Conditions, fluxmeta.ReadyCondition)
}
