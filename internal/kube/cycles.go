package kube

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Cycles returns each set of nodes that wait for one another, by Tarjan's algorithm.
// A node that waits for itself is a set of one.
func Cycles[Node comparable](nodes []Node, waitsFor func(Node) []Node) [][]Node {
	var cycles [][]Node
	var stack []Node
	entered, lowest, finished := map[Node]int{}, map[Node]int{}, sets.Set[Node]{}
	var visit func(Node)
	visit = func(node Node) {
		entered[node] = len(entered) + 1
		lowest[node] = entered[node]
		bottom := len(stack)
		stack = append(stack, node)
		awaited := waitsFor(node)
		for _, next := range awaited {
			if entered[next] == 0 {
				visit(next)
			}
			if !finished.Has(next) {
				lowest[node] = min(lowest[node], lowest[next])
			}
		}
		if lowest[node] != entered[node] {
			return
		}
		members := slices.Clone(stack[bottom:])
		stack = stack[:bottom]
		for _, member := range members {
			finished.Insert(member)
		}
		if len(members) > 1 || slices.Contains(awaited, node) {
			cycles = append(cycles, members)
		}
	}
	for _, node := range nodes {
		if entered[node] == 0 {
			visit(node)
		}
	}
	return cycles
}
