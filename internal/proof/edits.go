package proof

import (
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// withPermittedEdits makes the only changes that a migration may make to an object, and reports each.
func (p *Proof) withPermittedEdits(object manifest.Object) manifest.Object {
	subject := object.ID().String()
	if mode := object.Annotation(kube.FluxSSA); mode != "" {
		object = object.Without("metadata", "annotations", kube.FluxSSA)
		if mode != "Merge" {
			p.Permit("Its own ssa annotation gives way to Merge until finalize", subject)
		}
	}
	annotations := kube.Annotations(object)
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if kube.MisleadsKustomize(key, annotations[key]) || kube.StrippedByKustomize(key) {
			object = object.Without("metadata", "annotations", key)
			p.Permit("The annotation "+key+", which kustomize cannot pass on, is removed", subject)
		}
	}
	for _, field := range kube.ServerSet(object) {
		object = object.Without("metadata", field)
		p.Permit("metadata."+field+", which only the API server may set, is removed", subject)
	}
	if kube.IsProtected(object) && object.Annotation(kube.FluxPrune) != kube.Disabled {
		object = object.With(kube.Disabled, "metadata", "annotations", kube.FluxPrune)
		p.Permit("Protection from pruning is spelt Flux's way too", subject)
	}
	return object
}

// permitsSafeguards accepts and reports the changes of fields that keep an object as it was under Flux.
// sameSettings checks their effect.
func (p *Proof) permitsSafeguards(t Transition, change Change, autoscalers kube.Autoscalers) bool {
	var reasons []string
	for _, d := range value.Compare(change.Before.Fields, change.After.Fields) {
		switch _, isAutoscaled := autoscalers.Overruled(change.Before); {
		case slices.Contains(p.Live, liveValue(t.Name, change.ID(), d)):
			reasons = append(reasons, "It keeps values that the cluster has")
		case d.Field == "spec.replicas" && d.B == nil && isAutoscaled:
			reasons = append(reasons, "An autoscaler sets the replicas, so Flux leaves them alone")
		case d.Field == "metadata.annotations."+kube.FluxPrune && d.B == kube.Disabled && kube.HoldsData(change.After):
			reasons = append(reasons, "What holds data is protected from pruning")
		case d.A != nil && d.Field != "metadata.annotations."+kube.FluxSubstitute:
			return false
		case d.Field == "metadata.annotations."+kube.FluxPrune && d.B == kube.Disabled:
			reasons = append(reasons,
				"What was never pruned is protected, now that its app has merged with one that prunes")
		case d.Field == "metadata.annotations."+kube.FluxSubstitute && d.B == kube.Disabled:
			reasons = append(reasons, "Text such as ${NAME} is protected from the root's postBuild")
		case d.Field == "metadata.annotations."+kube.FluxForce && d.B == kube.Enabled &&
			kube.IsForcedByArgo(change.Before):
			reasons = append(reasons, "Argo CD's Force=true is spelt Flux's way too")
		case change.After.Is("rbac.authorization.k8s.io", "RoleBinding") && len(d.Path) == 3 &&
			d.Path[0] == "subjects" && d.Path[2] == "namespace" && d.B == change.After.ID().Namespace:
			reasons = append(reasons, "kustomize writes out the namespace that a subject had by default")
		default:
			return false
		}
	}
	for _, reason := range reasons {
		p.Permit(reason, change.ID().String())
	}
	return true
}

// permitsNewOrigin accepts and reports that Flux notes another file for an object,
// if whatever else changes is in order.
func (p *Proof) permitsNewOrigin(t Transition, change Change, autoscalers kube.Autoscalers) bool {
	if change.Before.Annotation(kube.KustomizeOrigin) == change.After.Annotation(kube.KustomizeOrigin) {
		return false
	}
	without := func(object manifest.Object) []manifest.Object {
		return []manifest.Object{t.comparable(object.Without("metadata", "annotations", kube.KustomizeOrigin))}
	}
	for _, rest := range Diff(without(change.Before), without(change.After)) {
		rest.Owner = change.Owner
		if !t.expects(rest) && !p.permitsSafeguards(t, rest, autoscalers) {
			return false
		}
	}
	p.Permit("The annotation "+kube.KustomizeOrigin+" names the file that Flux takes it from", change.ID().String())
	return true
}

// withCommonMetadata leaves out the one annotation that a migration puts on every object, until finalize.
func withCommonMetadata(ks *build.Kustomization, object manifest.Object) manifest.Object {
	with := ks.WithCommonMetadata(object)
	if with.Annotation(kube.FluxSSA) == "Merge" {
		return with.Without("metadata", "annotations", kube.FluxSSA)
	}
	return with
}
