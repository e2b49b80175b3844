package status

import (
	"cmp"
	"context"
	"fmt"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/meta"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (in inspection) checkKustomizations(ctx context.Context) error {
	for _, ks := range in.Cluster.Kustomizations() {
		live, err := in.client.Get(ctx, "", ks.ID())
		if err != nil {
			return err
		}
		row := report.LiveKustomization{Namespace: ks.ID().Namespace, Name: ks.Name()}
		row.Ready, row.Reason = readiness(ks, live)
		in.Status.Kustomizations = append(in.Status.Kustomizations, row)
		if expected := ks.Spec.Suspend || in.Cluster.Planned && live.Fields == nil; !row.Ready && !expected {
			in.Findings.Add(finding.NotReady.At(ks.Position(), "The Kustomization %s is not ready: %s", ks.Name(), row.Reason))
		}
	}
	return nil
}

func readiness(ks *build.Kustomization, live manifest.Object) (ready bool, reason string) {
	var found kustomizev1.Kustomization
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(live.Fields, &found)
	condition := apimeta.FindStatusCondition(found.Status.Conditions, meta.ReadyCondition)
	switch dir := build.Dir(found.Spec.Path); {
	case live.Fields == nil:
		return false, "it is not in the cluster yet"
	case err != nil:
		return false, "it cannot be read: " + err.Error()
	case dir != ks.Dir():
		return false, fmt.Sprintf("it reads %s there, and %s in Git. Flux has not caught up, or this is another cluster", dir, ks.Dir())
	case found.Spec.Suspend:
		return false, "it is suspended"
	case condition == nil || condition.ObservedGeneration != found.Generation:
		return false, "Flux has not reconciled it yet"
	case condition.Status == metav1.ConditionTrue:
		return true, ""
	default:
		return false, build.Brief(cmp.Or(condition.Message, condition.Reason))
	}
}
