package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	fluxmeta "github.com/fluxcd/pkg/apis/meta"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// helmStandIn does helm-controller's work with Helm 4, where that is not on PATH. It neither detects drift nor retries.
type helmStandIn struct {
	*Lab
	// done holds the chart and the values that each HelmRelease was last released with.
	done map[types.UID]string
}

func (h *helmStandIn) reconcileAll(ctx context.Context) error {
	list, err := listAs[helmv2.HelmReleaseList](ctx, h.Lab, helmReleases())
	for _, release := range list.Items {
		if failure := h.reconcile(ctx, release); isLasting(failure) {
			return fmt.Errorf("the HelmRelease %s: %w", release.Name, failure)
		}
	}
	return err
}

func (h *helmStandIn) reconcile(ctx context.Context, release helmv2.HelmRelease) error {
	switch {
	case release.DeletionTimestamp != nil:
		if !release.Spec.Suspend {
			if _, err := h.helm(ctx, release, "uninstall", "--ignore-not-found"); err != nil {
				return err
			}
		}
		return h.patch(ctx, release, `{"metadata":{"finalizers":null}}`)
	case len(release.Finalizers) == 0:
		return h.patch(ctx, release, `{"metadata":{"finalizers":["finalizers.fluxcd.io"]}}`)
	case release.Spec.Suspend:
		return nil
	}
	chart, err := h.applyChart(ctx, release)
	if err != nil || !isFetched(chart) {
		return err
	}
	values, err := h.values(ctx, release)
	if err != nil {
		return err
	}
	request := release.Annotations[fluxmeta.ReconcileRequestAnnotation]
	status := helmv2.HelmReleaseStatus{
		ObservedGeneration: release.Generation, LastAttemptedRevision: chart.Status.Artifact.Revision,
		ReconcileRequestStatus: fluxmeta.ReconcileRequestStatus{LastHandledReconcileAt: request},
		Conditions:             []metav1.Condition{{Type: fluxmeta.ReadyCondition, Status: metav1.ConditionTrue, Reason: "Released"}},
	}
	if wanted := chart.Status.Artifact.Revision + strings.Join(values, "\n---\n"); h.done[release.UID] != wanted {
		h.done[release.UID] = wanted
		if err := h.release(ctx, release, chart, values); err != nil {
			status.Conditions[0].Status, status.Conditions[0].Reason, status.Conditions[0].Message = metav1.ConditionFalse, "Failed", err.Error()
		}
	} else if release.Status.ObservedGeneration == release.Generation && release.Status.LastHandledReconcileAt == request {
		return nil
	} else {
		status.Conditions = release.Status.Conditions
	}
	status.Conditions[0].ObservedGeneration, status.Conditions[0].LastTransitionTime = release.Generation, metav1.Now()
	text, err := json.Marshal(map[string]helmv2.HelmReleaseStatus{"status": status})
	return cmp.Or(err, h.patch(ctx, release, string(text), "status"))
}

func (h *helmStandIn) patch(ctx context.Context, release helmv2.HelmRelease, patch string, subresources ...string) error {
	_, err := h.dynamic.Resource(helmReleases()).Namespace(release.Namespace).
		Patch(ctx, release.Name, types.MergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: helmController}, subresources...)
	return err
}

// applyChart keeps the HelmChart from which source-controller makes the artifact.
func (h *helmStandIn) applyChart(ctx context.Context, release helmv2.HelmRelease) (sourcev1.HelmChart, error) {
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
	if err != nil {
		return chart, err
	}
	applied, err := h.dynamic.Resource(helmCharts()).Namespace(chart.Namespace).
		Patch(ctx, chart.Name, types.ApplyPatchType, text, metav1.PatchOptions{FieldManager: helmController, Force: new(true)})
	if err != nil {
		return chart, err
	}
	return chart, runtime.DefaultUnstructuredConverter.FromUnstructured(applied.Object, &chart)
}

// values returns the layers in order, for Helm to merge.
func (h *helmStandIn) values(ctx context.Context, release helmv2.HelmRelease) ([]string, error) {
	var layers []string
	for _, from := range release.Spec.ValuesFrom {
		if from.Kind == "ConfigMap" {
			holder, err := h.typed.CoreV1().ConfigMaps(release.Namespace).Get(ctx, from.Name, metav1.GetOptions{})
			if err != nil {
				return nil, err
			}
			layers = append(layers, holder.Data[from.GetValuesKey()])
		} else if holder, err := h.typed.CoreV1().Secrets(release.Namespace).Get(ctx, from.Name, metav1.GetOptions{}); err == nil {
			layers = append(layers, string(holder.Data[from.GetValuesKey()]))
		} else if !from.Optional || isLasting(err) {
			return nil, err
		}
	}
	if release.Spec.Values != nil {
		layers = append(layers, string(release.Spec.Values.Raw))
	}
	return layers, nil
}

func (h *helmStandIn) release(ctx context.Context, release helmv2.HelmRelease, chart sourcev1.HelmChart, values []string) error {
	archive := filepath.Join(h.dir, "chart.tgz")
	if err := download(ctx, chart.Status.Artifact.URL, archive); err != nil {
		return err
	}
	metadata, absent := h.helm(ctx, release, "get metadata", "--output=json")
	noHooks, noWait := release.GetUpgrade().DisableHooks, release.GetUpgrade().DisableWait
	if absent != nil {
		noHooks, noWait = release.GetInstall().DisableHooks, release.GetInstall().DisableWait
	}
	args := []string{
		archive, "--install", "--take-ownership", "--reset-values", "--timeout=" + release.GetTimeout().Duration.String(),
		fmt.Sprint("--history-max=", release.GetMaxHistory()), fmt.Sprint("--create-namespace=", release.GetInstall().CreateNamespace),
		fmt.Sprint("--no-hooks=", noHooks),
		// Flux forces conflicts wherever Helm applies server-side, which it does not for a release of Helm 3's.
		fmt.Sprint("--force-conflicts=", absent != nil || strings.Contains(metadata, `"applyMethod":"ssa"`)),
	}
	if !noWait {
		args = append(args, "--wait", "--wait-for-jobs")
	}
	for i, layer := range values {
		name := filepath.Join(h.dir, fmt.Sprintf("values-%d.yaml", i))
		if err := os.WriteFile(name, []byte(layer), 0o600); err != nil {
			return err
		}
		args = append(args, "--values="+name)
	}
	_, err := h.helm(ctx, release, "upgrade", args...)
	return err
}

func (h *helmStandIn) helm(ctx context.Context, release helmv2.HelmRelease, verb string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "helm4",
		slices.Concat(strings.Fields(verb), []string{release.GetReleaseName(), "--namespace=" + release.GetReleaseNamespace()}, args)...)
	cmd.Env = []string{"HOME=" + h.dir, "KUBECONFIG=" + h.Kubeconfig}
	said, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("helm %s: %w: %s", verb, err, said)
	}
	return string(said), nil
}

func download(ctx context.Context, url, name string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	return cmp.Or(err, os.WriteFile(name, data, 0o600))
}
