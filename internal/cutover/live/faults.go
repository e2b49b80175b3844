package live

import (
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// reportFaults tells what a dry run cannot: what Flux alters before it sends an object,
// and what is wrong with one that does not exist yet.
// Before the merge, the migration has said so already, but has left it to the server to reject an object.
func (in inspection) reportFaults() {
	validator := validate.New(in.Built.Objects())
	for _, o := range in.Objects {
		if o.Owner.Spec.Suspend || o.rejection != nil {
			continue
		}
		in.reportNodePorts(o)
		if in.IsPlanned && o.wasTried() {
			continue
		}
		for _, fault := range hazard.JoinMissing(hazard.Faults(validator, o.Built)) {
			found := hazard.Describe(o.Built, fault, o.Owner.Locate(o.Built, fault.Path...)).AsWarning()
			isNews := fault.Altered || !o.Live.Exists() && fault.Kind != validate.Rewritten
			if in.IsPlanned {
				isNews = found.Code == finding.ApplyRejected
			}
			if isNews {
				in.Findings.Add(found)
			}
		}
	}
}

// reportNodePorts warns of a new one outside the usual range.
// Only the real apply checks that, and the server does not tell its range.
func (in inspection) reportNodePorts(o *Object) {
	const lowest, highest = 30000, 32767
	var unusual []string
	for _, port := range nodePorts(o.Built) {
		if port != 0 && (port < lowest || port > highest) && !slices.Contains(nodePorts(o.Live), port) {
			unusual = append(unusual, strconv.FormatInt(port, 10))
		}
	}
	if len(unusual) > 0 {
		found := finding.NotChecked.At(o.Owner.Locate(o.Built, "spec", "ports"),
			"%s asks for the node port %s, outside the default range of %d to %d. A dry run does not check the range.",
			o.Built.ID(), words.List(unusual), lowest, highest)
		in.Findings.Add(found.AsWarning().
			WithFix("make sure that the API server's --service-node-port-range allows it, or all of %s stops",
				o.Owner.Name()))
	}
}

func nodePorts(object manifest.Object) []int64 {
	if !object.Is("", "Service") {
		return nil
	}
	ports := []int64{value.At[int64](object.Fields, "spec", "healthCheckNodePort")}
	for _, port := range value.At[value.List](object.Fields, "spec", "ports") {
		ports = append(ports, value.At[int64](port, "nodePort"))
	}
	return ports
}
