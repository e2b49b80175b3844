package value

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Difference is one place where two values differ. A or B is nil where that side lacks it.
type Difference struct {
	Path []string
	// Field is the path as people write it, such as spec.ports[0].port.
	Field string
	A, B  Value
}

// Differences names the fields in which two values differ. It shows no values, since they may be secret.
func Differences(a, b Value) []string {
	return lists.Map(Compare(a, b), func(d Difference) string { return d.Field })
}

// Compare goes into maps, and into lists of one length.
func Compare(a, b Value) []Difference { return Difference{A: a, B: b}.narrow() }

func (d Difference) narrow() []Difference {
	if Equal(d.A, d.B) {
		return nil
	}
	below := func(step, written string, a, b Value) Difference {
		return Difference{slices.Concat(d.Path, []string{step}), strings.TrimPrefix(d.Field+written, "."), a, b}
	}
	var found []Difference
	mapA, aIsMap := d.A.(Map)
	mapB, bIsMap := d.B.(Map)
	listA, listB := At[List](d.A), At[List](d.B)
	switch {
	case (aIsMap || d.A == nil) && (bIsMap || d.B == nil):
		keys := slices.AppendSeq(slices.Collect(maps.Keys(mapA)), maps.Keys(mapB))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			inA, hasA := mapA[key]
			inB, hasB := mapB[key]
			child := below(key, "."+key, inA, inB)
			if hasA != hasB && inA == nil && inB == nil {
				found = append(found, child)
			}
			found = append(found, child.narrow()...)
		}
	case len(listA) == len(listB):
		for i := range listA {
			found = append(found, below(strconv.Itoa(i), "["+strconv.Itoa(i)+"]", listA[i], listB[i]).narrow()...)
		}
	}
	if len(found) == 0 {
		return []Difference{d}
	}
	return found
}
