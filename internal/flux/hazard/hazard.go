// Package hazard finds the objects that Flux would treat worse than their old deployer did.
package hazard

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Flux describes the Flux that takes over.
type Flux struct {
	// CanDecrypt is set when it has a key for SOPS files.
	CanDecrypt bool
	// HasClusterVariables is set when it fills in ${NAME} from the cluster.
	HasClusterVariables bool
	Version             fluxapi.Version
	// Applies is what it applies already, whose CRDs count too.
	Applies []manifest.Object
}

type inspection struct {
	Flux
	adopted     func(manifest.ID) bool
	validator   *validate.Validator
	removals    []removal
	stableKinds map[string][]string
	finding.List

	hasMutatingWebhook bool
}

// Unserved finds an object's kind or version to be one that no current cluster serves.
func Unserved(object manifest.Object, version fluxapi.Version) finding.List {
	in := &inspection{Flux: Flux{Version: version}, removals: removals(), stableKinds: stableKinds()}
	in.removedAPI(object)
	in.unservedKind(object)
	return in.List
}

// Leftovers finds what another deployer would have filled in. Flux's own variables are not among that.
func Leftovers(object manifest.Object) finding.List {
	in := &inspection{Flux: Flux{HasClusterVariables: true}}
	in.applyTimeMutation(object)
	in.placeholders(object)
	in.invalidImages(object)
	return in.List
}

// Find applies every rule to every object. The objects carry their final namespaces.
// adopted reports those that may have been applied over an object of something else's.
func Find(objects []manifest.Object, adopted func(manifest.ID) bool, flux Flux) finding.List {
	in := &inspection{
		Flux: flux, adopted: adopted, removals: removals(), stableKinds: stableKinds(),
		validator: validate.New(slices.Concat(flux.Applies, objects)).ForFlux(flux.Version.Minor()),
	}
	for _, object := range objects {
		in.hasMutatingWebhook = in.hasMutatingWebhook || object.ID().Kind == "MutatingWebhookConfiguration"
	}
	rules := []func(manifest.Object){
		in.applyTimeMutation, in.reconcileDisabled, in.encrypted, in.invalid, in.forced,
		in.unservedKind, in.placeholders, in.invalidImages, in.removedAPI, in.jobWithTTL,
	}
	return lists.FlatMap(objects, func(object manifest.Object) finding.List {
		in.List = nil
		for _, rule := range rules {
			rule(object)
		}
		return in.About(object.ID())
	})
}
