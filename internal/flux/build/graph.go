package build

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Graph is the order that dependsOn gives a cluster's Kustomizations.
type Graph struct {
	kustomizations []*Kustomization
	byID           map[manifest.ID]*Kustomization
}

// NewGraph indexes the Kustomizations of one cluster.
func NewGraph(kustomizations []*Kustomization) Graph {
	g := Graph{kustomizations, map[manifest.ID]*Kustomization{}}
	for _, ks := range kustomizations {
		g.byID[ks.ID()] = ks
	}
	return g
}

func (g Graph) waitsFor(ks *Kustomization) []*Kustomization {
	var awaited []*Kustomization
	for _, id := range ks.DependsOn() {
		if other := g.byID[id]; other != nil {
			awaited = append(awaited, other)
		}
	}
	return awaited
}

// Cycles returns the sets of Kustomizations that wait for each other.
func (g Graph) Cycles() [][]*Kustomization { return kube.Cycles(g.kustomizations, g.waitsFor) }

// Missing returns what u waits for that is not in the cluster.
func (g Graph) Missing(ks *Kustomization) []manifest.ID {
	return slices.DeleteFunc(ks.DependsOn(), func(id manifest.ID) bool { return g.byID[id] != nil })
}

// Before returns the Kustomizations that are applied before ks: those that it waits for, those that create it, and so on.
func (g Graph) Before(ks *Kustomization) map[*Kustomization]bool {
	earlier := map[*Kustomization]bool{}
	for queue := []*Kustomization{ks}; len(queue) > 0; queue = queue[1:] {
		for _, next := range append(g.waitsFor(queue[0]), queue[0].Parent) {
			if next != nil && !earlier[next] {
				earlier[next] = true
				queue = append(queue, next)
			}
		}
	}
	return earlier
}
