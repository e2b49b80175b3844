// Package hazard finds the objects that Flux would treat worse than their old deployer did.
package hazard

import (
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Cluster is what is deployed to one environment.
type Cluster struct {
	// Objects carry their final namespaces.
	Objects []manifest.Object
	// CanDecrypt is set when Flux has a key for SOPS files.
	CanDecrypt bool
	Flux       fluxapi.Version
}

type inspection struct {
	Cluster
	byID        map[manifest.ID]manifest.Object
	removals    []removal
	stableKinds map[string][]string
	finding.List
}

// Find applies every rule to every object.
func Find(cluster Cluster) finding.List {
	in := &inspection{Cluster: cluster, removals: removals(), stableKinds: stableKinds(), byID: make(map[manifest.ID]manifest.Object, len(cluster.Objects))}
	for _, object := range cluster.Objects {
		in.byID[object.ID()] = object
	}
	rules := []func(manifest.Object){
		in.applyTimeMutation, in.reconcileDisabled, in.encrypted, in.repeatedKeys, in.unquotedValues,
		in.quotedPorts, in.unservedKind, in.placeholders, in.removedAPI, in.jobWithTTL, in.replicasUnderAutoscaler,
	}
	for _, object := range cluster.Objects {
		for _, rule := range rules {
			rule(object)
		}
	}
	return in.List
}
