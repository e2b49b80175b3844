package build

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Graph is the order that dependsOn gives a cluster's Kustomizations.
type Graph struct {
	units []*Unit
	byID  map[manifest.ID]*Unit
}

// NewGraph indexes the units of one cluster.
func NewGraph(units []*Unit) Graph {
	g := Graph{units, map[manifest.ID]*Unit{}}
	for _, u := range units {
		g.byID[u.ID()] = u
	}
	return g
}

func (g Graph) waitsFor(u *Unit) []*Unit {
	var awaited []*Unit
	for _, id := range u.DependsOn() {
		if other := g.byID[id]; other != nil {
			awaited = append(awaited, other)
		}
	}
	return awaited
}

// Cycles returns the sets of units that wait for each other.
func (g Graph) Cycles() [][]*Unit { return kube.Cycles(g.units, g.waitsFor) }

// Missing returns what u waits for that is not in the cluster.
func (g Graph) Missing(u *Unit) []manifest.ID {
	return slices.DeleteFunc(u.DependsOn(), func(id manifest.ID) bool { return g.byID[id] != nil })
}

// Before returns the units that are applied before u: those that it waits for, those that create it, and so on.
func (g Graph) Before(u *Unit) map[*Unit]bool {
	earlier := map[*Unit]bool{}
	for queue := []*Unit{u}; len(queue) > 0; queue = queue[1:] {
		for _, next := range append(g.waitsFor(queue[0]), queue[0].Parent) {
			if next != nil && !earlier[next] {
				earlier[next] = true
				queue = append(queue, next)
			}
		}
	}
	return earlier
}
