package report

import (
	"fmt"
	"io"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// BenchmarkLargeInput runs each shape at two sizes, so that a cost that outgrows the input shows.
func BenchmarkLargeInput(b *testing.B) {
	edited := func(before, after []byte) []change.Change {
		return []change.Change{{Action: change.Modify, Path: "all.yaml", Old: before, New: after}}
	}
	for _, size := range []int{15_000, 60_000} {
		moves := make([]change.Change, size)
		for i := range moves {
			moves[i] = change.Change{Action: change.Move, From: fmt.Sprint("old/", i), Path: fmt.Sprint("new/", i)}
		}
		for shape, changes := range map[string][]change.Change{
			"few-edits": edited(manyObjects(size, size/5)), "many-edits": edited(manyObjects(size, 1)), "moves": moves,
		} {
			b.Run(fmt.Sprint("patch/", shape, "/", size), func(b *testing.B) {
				for b.Loop() {
					must(b, WritePatch(io.Discard, changes))
				}
			})
			b.Run(fmt.Sprint("text/", shape, "/", size), func(b *testing.B) {
				for b.Loop() {
					must(b, WriteText(io.Discard, &outcome.Proposal{Changes: changes}, TextOptions{Diff: true}))
				}
			})
		}
	}
}
