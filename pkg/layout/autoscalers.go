package layout

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// leaveReplicasToAutoscalers takes replicas out of each autoscaled workload. Flux would scale it down to that number.
func (c *cluster) leaveReplicasToAutoscalers() {
	autoscalers := kube.NewAutoscalers(c.everyObject())
	for _, o := range c.objects {
		autoscaler, isOverruled := autoscalers.Overruled(o.Object)
		if !isOverruled || slices.Contains(kube.IgnoredPaths(o.app.Settings.Ignore, o.Object), "/spec/replicas") {
			continue
		}
		c.findings.Add(finding.ReplicasUnderAutoscaler.At(o.Locate("spec", "replicas"),
			"In %s, %s scales %s, so Flux does not get its replicas.", c.Name, autoscaler.ID(), o.id))
		o.Object = o.Without("spec", "replicas")
	}
}

// everyObject returns the objects that are being laid out, and those that Flux applies already.
func (c *cluster) everyObject() []manifest.Object {
	all := lists.Map(c.objects, func(o *object) manifest.Object { return o.Object })
	for _, existing := range c.Flux.Existing {
		all = append(all, existing.Objects...)
	}
	return all
}

// keepsReplicas reports whether a group's file must keep the replicas of its object at an index, for a patch to remove.
// Another environment may need them. In place, so does an agent that still reads the file: it would scale down to one.
func keepsReplicas(group []piece, index int) bool {
	return slices.ContainsFunc(group, func(p piece) bool {
		return p.cluster.staysInPlace(p.file.Content.Path) ||
			value.Get(p.objects[index].Fields, "spec", "replicas") != nil
	})
}
