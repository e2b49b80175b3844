package teardown

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// runbookData is for the template runbooks/finalize.
type runbookData struct {
	Name string
	// HasWayBack is set until the environment is finalized, and HandsOver when this run ends that.
	HasWayBack, HandsOver bool
	// LosesOrphan is set when deleting a Kustomization will delete its objects.
	LosesOrphan bool
	// Revertible names the other environments that can still be rolled back.
	Revertible []string
	// PointBack leads a root that has moved to Dir back to where it was.
	Dir                     string
	Status, Wait, PointBack runbook.Command
}

// Runbook returns the runbook of the edits, once they are proven.
func (t *Teardown) Runbook(commands runbook.Invocation) (runbook.Runbook, error) {
	e := t.Environment
	data := runbookData{
		Name: e.Name, Dir: e.Dir, HasWayBack: e.HasWayBack(), HandsOver: len(t.HandOver.Apps) > 0,
		Revertible: e.Revertible(),
		Status:     commands.Status(e.Name), Wait: commands.Status(e.Name, "--wait=10m"),
		LosesOrphan: slices.ContainsFunc(t.After.Apps, func(ks *build.Kustomization) bool {
			return ks.DeletesOnRemoval(e.Root.VersionOr(nil))
		}),
	}
	if t.bridged && e.Root.Dir != e.Dir {
		spec := value.Map{"path": write.FluxPath(e.Root.Dir), "prune": false}
		data.PointBack = commands.Cluster.Aimed(runbook.PatchSpec(e.Build().Root.ID(), spec))
	}
	return runbook.Write("finalize", data)
}
