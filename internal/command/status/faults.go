package status

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
)

// reportFaults tells what a dry run cannot: what Flux alters before it sends an object, and what is wrong with one that does not exist yet.
// Before the merge, the migration has said so already.
func (in inspection) reportFaults() {
	if in.Cluster.Planned {
		return
	}
	validator := validate.New(build.Objects(in.Cluster.Kustomizations()))
	for _, s := range in.subjects {
		if s.Owner.Spec.Suspend || s.rejection != nil {
			continue
		}
		for _, fault := range hazard.JoinMissing(hazard.Faults(validator, s.Built)) {
			if fault.Altered || s.Live.Fields == nil && fault.Kind != validate.Rewritten {
				in.Findings.Add(hazard.Describe(s.Built, fault, s.Owner.Locate(s.Built, fault.Path...)).AsWarning())
			}
		}
	}
}
