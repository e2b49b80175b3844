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
	for _, u := range in.Units {
		live, err := in.client.Get(ctx, "", u.ID())
		if err != nil {
			return err
		}
		row := report.LiveKustomization{Namespace: u.ID().Namespace, Name: u.Name()}
		row.Ready, row.Reason = readiness(u, live)
		in.Kustomizations = append(in.Kustomizations, row)
		if expected := u.Spec.Suspend || in.Target.Planned && live.Fields == nil; !row.Ready && !expected {
			in.Findings.Add(finding.NotReady.At(u.Position(), "The Kustomization %s is not ready: %s", u.Name(), row.Reason))
		}
	}
	return nil
}

func readiness(u *build.Unit, live manifest.Object) (ready bool, reason string) {
	switch dir := build.Dir(live.Text("spec", "path")); {
	case live.Fields == nil:
		return false, "it is not in the cluster yet"
	case dir != u.Dir():
		return false, fmt.Sprintf("it reads %s there, and %s in Git. Flux has not caught up, or this is another cluster", dir, u.Dir())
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
