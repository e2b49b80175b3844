// Package hazard finds the objects that Flux would treat worse than their old deployer did.
package hazard

import (
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Flux describes the Flux that takes over.
type Flux struct {
	// CanDecrypt is set when it has a key for SOPS files.
	CanDecrypt bool
	Version    fluxapi.Version
}

type inspection struct {
	Flux
	byID        map[manifest.ID]manifest.Object
	removals    []removal
	stableKinds map[string][]string
	finding.List
}

// Find applies every rule to every object. The objects carry their final namespaces.
func Find(objects []manifest.Object, flux Flux) finding.List {
	in := &inspection{Flux: flux, removals: removals(), stableKinds: stableKinds(), byID: make(map[manifest.ID]manifest.Object, len(objects))}
	for _, object := range objects {
		in.byID[object.ID()] = object
	}
	rules := []func(manifest.Object){
		in.applyTimeMutation, in.reconcileDisabled, in.encrypted, in.repeatedKeys, in.unquotedValues,
		in.quotedPorts, in.unservedKind, in.placeholders, in.removedAPI, in.jobWithTTL, in.replicasUnderAutoscaler,
	}
	for _, object := range objects {
		for _, rule := range rules {
			rule(object)
		}
	}
	return in.List
}
