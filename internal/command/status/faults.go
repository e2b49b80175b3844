package status

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// reportFaults tells what a dry run cannot: what Flux alters before it sends an object, and what is wrong with one that does not exist yet.
// Before the merge, the migration has said so already.
func (in inspection) reportFaults(subjects []*subject) {
	if in.Cluster.Planned {
		return
	}
	validator := validate.New(build.Objects(in.Cluster.Kustomizations()))
	for _, s := range subjects {
		if s.ks.Spec.Suspend || s.rejection != nil {
			continue
		}
		for _, fault := range hazard.JoinMissing(hazard.Faults(validator, s.built)) {
			if fault.Altered || s.live.Fields == nil && fault.Kind != validate.Rewritten {
				found := hazard.Describe(s.built, fault, s.ks.Locate(s.built, fault.Path...))
				found.Severity = finding.Warning // Nothing blocks status.
				in.Findings.Add(found)
			}
		}
	}
}
