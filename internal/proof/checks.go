package proof

import (
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// The checks. Their names are in the JSON, and never change.
const (
	Accounted          finding.Check = "accounted"
	AgentPrunesNothing finding.Check = "agent-prunes-nothing"
	BridgeHolds        finding.Check = "bridge-holds"
	Builds             finding.Check = "builds"
	ClustersUnaffected finding.Check = "clusters-unaffected"
	ConfigKept         finding.Check = "config-kept"
	DeletesNothing     finding.Check = "deletes-nothing"
	FluxMayAct         finding.Check = "flux-may-act"
	GoesOnMerging      finding.Check = "goes-on-merging"
	JobsReach          finding.Check = "jobs-reach"
	OneOwner           finding.Check = "one-owner"
	Ordered            finding.Check = "order"
	OriginUnaffected   finding.Check = "origin-unaffected"
	OthersUnaffected   finding.Check = "others-unaffected"
	Revertible         finding.Check = "revertible"
	RootFollows        finding.Check = "root-follows"
	SafeMidway         finding.Check = "safe-midway"
	SameAsListed       finding.Check = "same-as-listed"
	SameObjects        finding.Check = "same-objects"
	SameReleases       finding.Check = "same-releases"
	SameSettings       finding.Check = "same-settings"
	SameSources        finding.Check = "same-sources"
	SignpostLeads      finding.Check = "signpost-leads"
	TakesLiveValues    finding.Check = "takes-live-values"
	ValidFlux          finding.Check = "valid-flux"
)

// Claims says what each check shows.
func Claims() map[finding.Check]string {
	return map[finding.Check]string{
		Accounted:          "Each selected file and document is proven, set aside, or named as not covered",
		AgentPrunesNothing: "An agent that still has its old config prunes nothing",
		BridgeHolds:        "The bridge builds, holds every object of the old root, and does not prune",
		Builds:             "Every Kustomization builds with kustomize, as Flux runs it",
		ClustersUnaffected: "What Flux builds beside the migration, and for other clusters, stays the same",
		ConfigKept:         "The agent's config keeps every byte, and gains only user_access",
		DeletesNothing:     "No app prunes before finalize",
		FluxMayAct:         "Flux's controllers watch the new objects, and have an account for them",
		GoesOnMerging:      "Flux leaves kubectl's fields alone where kubectl goes on writing",
		JobsReach:          "A value that a job commits reaches the fields which it used to set, and no other",
		OneOwner:           "Each object has one owner, and keeps any that it had",
		Ordered:            "dependsOn has no cycle, and covers Namespaces, CRDs and charts",
		OriginUnaffected:   "Argo CD renders exactly what it did",
		OthersUnaffected:   "Agents that are left out apply exactly what they did",
		Revertible:         "Removing the new Kustomizations, as a revert does, deletes nothing",
		RootFollows:        "Flux's root follows the migrated branch",
		SafeMidway: "A Kustomization that reads the other commit, as during a revert, " +
			"fails to build or changes nothing",
		SameAsListed: "Each Application has the objects that Argo CD lists for it in the cluster",
		SameObjects:  "Flux applies the same objects as before, field by field",
		SameReleases: "Each Helm release keeps its name, namespace, chart, version and values, " +
			"and renders the same objects",
		SameSettings:    "Each object is pruned, suspended, ignored, decrypted and substituted as before",
		SameSources:     "What only Flux can fetch is read from the same place, and pruned and suspended as before",
		SignpostLeads:   "The root's old folder gives it the same objects as its new one",
		TakesLiveValues: "Flux builds the live values that were taken, and all else as before",
		ValidFlux:       "The Flux objects written fit Flux's API types",
	}
}
