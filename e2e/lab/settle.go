package lab

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	fluxmeta "github.com/fluxcd/pkg/apis/meta"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// retryAfter is how soon a failed Kustomization is asked again, in place of its retryInterval.
const retryAfter = 5 * time.Second

func gitRepositories() schema.GroupVersionResource {
	return sourcev1.GroupVersion.WithResource("gitrepositories")
}

func kustomizations() schema.GroupVersionResource {
	return kustomizev1.GroupVersion.WithResource("kustomizations")
}

// Settle has Flux fetch and reconcile everything now. It waits until the named Kustomizations
// have failed or are gone, and all others are ready at the newest commit. It returns them by name.
func (l *Lab) Settle(failing ...string) map[string]kustomizev1.Kustomization {
	l.t.Helper()
	for {
		overrides := l.Overrides()
		r := round{Lab: l, token: rand.Text(), failing: failing, retried: time.Now()}
		l.Eventually(r.check)
		l.Eventually(r.checkReleases)
		l.Eventually(l.checkOverrides)
		// A controller that was restarted meanwhile has to reconcile again.
		if slices.Equal(overrides, l.Overrides()) {
			return r.found
		}
	}
}

func (l *Lab) checkOverrides() error {
	wanted, err := l.deployedOverrides(l.t.Context())
	if err == nil && !slices.Equal(wanted, l.Overrides()) {
		return fmt.Errorf("%s does not yet run with %q", kustomizeController, wanted)
	}
	return err
}

// round is one request to reconcile. Flux repeats its token in the status of what it has handled.
type round struct {
	*Lab
	token   string
	failing []string
	retried time.Time
	found   map[string]kustomizev1.Kustomization
}

func (r *round) check() error {
	revisions, err := r.fetchSources()
	if err != nil {
		return err
	}
	list, err := listAs[kustomizev1.KustomizationList](r.t.Context(), r.Lab, kustomizations())
	if err != nil {
		return err
	}
	r.found = map[string]kustomizev1.Kustomization{}
	for _, k := range list.Items {
		r.found[k.Name] = k
	}
	root, exists := r.found[fluxNamespace]
	if !exists {
		r.t.Fatal("Flux's root is gone")
	}
	retry := time.Since(r.retried) > retryAfter
	// The root goes first. While it still applies an older commit, it can take back what an app has just adopted.
	if err := r.ask(root, revisions, retry); err != nil {
		return err
	}
	var pending []error
	for _, k := range list.Items {
		pending = append(pending, r.ask(k, revisions, retry))
	}
	return errors.Join(pending...)
}

// ask has a Kustomization reconcile in this round, and returns why it has not settled yet.
func (r *round) ask(k kustomizev1.Kustomization, revisions map[string]string, retry bool) error {
	if k.Spec.Suspend && k.DeletionTimestamp == nil {
		return nil
	}
	err := r.verdict(k, revisions)
	if asked := r.isOurs(k.Annotations[fluxmeta.ReconcileRequestAnnotation]); !asked || err != nil && retry && hasFailed(k) {
		r.retried = time.Now()
		err = errors.Join(err, r.poke(kustomizations(), k.ObjectMeta))
	}
	return err
}

func (r *round) verdict(k kustomizev1.Kustomization, revisions map[string]string) error {
	ready := meta.FindStatusCondition(k.Status.Conditions, fluxmeta.ReadyCondition)
	switch {
	case k.DeletionTimestamp != nil:
		return fmt.Errorf("%s is being deleted", k.Name)
	case ready == nil || ready.ObservedGeneration != k.Generation || !r.isOurs(k.Status.LastHandledReconcileAt):
		return fmt.Errorf("%s has not been reconciled", k.Name)
	case slices.Contains(r.failing, k.Name):
		if !hasFailed(k) {
			return fmt.Errorf("%s has not failed: %s", k.Name, ready.Message)
		}
	case ready.Status != metav1.ConditionTrue:
		return fmt.Errorf("%s is not ready: %s", k.Name, ready.Message)
	case k.Status.LastAppliedRevision != revisions[k.Spec.SourceRef.Name]:
		return fmt.Errorf("%s is still at %s", k.Name, k.Status.LastAppliedRevision)
	}
	return nil
}

func hasFailed(k kustomizev1.Kustomization) bool {
	return meta.IsStatusConditionFalse(k.Status.Conditions, fluxmeta.ReadyCondition)
}

// fetchSources returns each GitRepository's revision, once all have fetched in this round.
func (r *round) fetchSources() (map[string]string, error) {
	list, err := listAs[sourcev1.GitRepositoryList](r.t.Context(), r.Lab, gitRepositories())
	revisions, pending := map[string]string{}, []error{err}
	for _, source := range list.Items {
		if !r.isOurs(source.Annotations[fluxmeta.ReconcileRequestAnnotation]) {
			pending = append(pending, r.poke(gitRepositories(), source.ObjectMeta))
		}
		if r.isOurs(source.Status.LastHandledReconcileAt) && source.Status.ObservedGeneration == source.Generation &&
			meta.IsStatusConditionTrue(source.Status.Conditions, fluxmeta.ReadyCondition) {
			revisions[source.Name] = source.Status.Artifact.Revision
		} else {
			pending = append(pending, fmt.Errorf("the GitRepository %s has not fetched: %v", source.Name, source.Status.Conditions))
		}
	}
	return revisions, errors.Join(pending...)
}

func (r *round) isOurs(request string) bool { return strings.HasPrefix(request, r.token) }

func (r *round) poke(resource schema.GroupVersionResource, object metav1.ObjectMeta) error {
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:"%s-%d"}}}`, fluxmeta.ReconcileRequestAnnotation, r.token, time.Now().UnixNano())
	_, err := r.dynamic.Resource(resource).Namespace(object.Namespace).Patch(r.t.Context(), object.Name,
		types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "flux"})
	return err
}

func listAs[List sourcev1.GitRepositoryList | kustomizev1.KustomizationList | helmv2.HelmReleaseList | sourcev1.HelmChartList](
	ctx context.Context, l *Lab, resource schema.GroupVersionResource,
) (list List, err error) {
	raw, err := l.dynamic.Resource(resource).List(ctx, metav1.ListOptions{})
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(raw.UnstructuredContent(), &list)
	}
	return list, err
}

// describeKustomizations runs after the test's own context has ended.
func (l *Lab) describeKustomizations() string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(l.t.Context()), 10*time.Second)
	defer cancel()
	list, err := listAs[kustomizev1.KustomizationList](ctx, l, kustomizations())
	if err != nil {
		return err.Error()
	}
	var text strings.Builder
	for _, k := range list.Items {
		fmt.Fprintf(&text, "%s at %s, prune %t\n", k.Name, k.Spec.Path, k.Spec.Prune)
		for _, condition := range k.Status.Conditions {
			fmt.Fprintf(&text, "  %s=%s %s: %s\n", condition.Type, condition.Status, condition.Reason, condition.Message)
		}
	}
	return text.String()
}
