package status

import (
	"cmp"
	"context"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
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
	switch dir := build.Dir(live.Text("spec", "path")); {
	case live.Fields == nil:
		return false, "it is not in the cluster yet"
	case dir != ks.Dir():
		return false, fmt.Sprintf("it reads %s there, and %s in Git. Flux has not caught up, or this is another cluster", dir, ks.Dir())
	case value.At[bool](live.Fields, "spec", "suspend"):
		return false, "it is suspended"
	}
	for _, condition := range value.At[value.List](live.Fields, "status", "conditions") {
		current := value.At[int64](condition, "observedGeneration") == value.At[int64](live.Fields, "metadata", "generation")
		if value.At[string](condition, "type") != "Ready" || !current {
			continue
		}
		if value.At[string](condition, "status") == "True" {
			return true, ""
		}
		return false, build.Brief(cmp.Or(value.At[string](condition, "message"), value.At[string](condition, "reason")))
	}
	return false, "Flux has not reconciled it yet"
}
