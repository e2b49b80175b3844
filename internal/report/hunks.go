package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

const (
	contextLines = 3
	noNewline    = `\ No newline at end of file`
)

// diffSign starts a line of a unified diff.
type diffSign string

const (
	kept    diffSign = " "
	removed diffSign = "-"
	added   diffSign = "+"
)

type diffLine struct {
	sign diffSign
	// text includes the line's end.
	text string
	// oldIndex and newIndex count the lines before this one on each side.
	oldIndex, newIndex int
}

type hunk struct {
	header string
	lines  []diffLine
}

func isBinary(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 }

func splitLines(text string) []string { return slices.Collect(strings.Lines(text)) }

// diffHunks groups the edits itself, because udiff's own grouping counts lines
// from the top of the file for each edit and does not number them.
func diffHunks(before, after []byte) []hunk {
	oldLines, newLines := splitLines(string(before)), splitLines(string(after))
	edits := lineEdits(nil, oldLines, newLines, lcs.Diff{End: len(oldLines), ReplEnd: len(newLines)})
	var hunks []hunk
	for len(edits) > 0 {
		count := 1
		for count < len(edits) && edits[count].Start-edits[count-1].End <= 2*contextLines {
			count++
		}
		hunks = append(hunks, newHunk(oldLines, newLines, edits[:count]))
		edits = edits[count:]
	}
	return hunks
}

// lineEdits appends the edits within span. The search gives up after about a
// hundred and reports the rest as one, so each result is searched again.
func lineEdits(edits []lcs.Diff, oldLines, newLines []string, span lcs.Diff) []lcs.Diff {
	for _, edit := range lcs.DiffLines(oldLines[span.Start:span.End], newLines[span.ReplStart:span.ReplEnd]) {
		edit = lcs.Diff{
			Start: span.Start + edit.Start, End: span.Start + edit.End,
			ReplStart: span.ReplStart + edit.ReplStart, ReplEnd: span.ReplStart + edit.ReplEnd,
		}
		if edit == span || edit.Start == edit.End || edit.ReplStart == edit.ReplEnd {
			edits = append(edits, edit)
		} else {
			edits = lineEdits(edits, oldLines, newLines, edit)
		}
	}
	return edits
}

func newHunk(oldLines, newLines []string, edits []lcs.Diff) hunk {
	leading := min(contextLines, edits[0].Start)
	oldStart, newStart := edits[0].Start-leading, edits[0].ReplStart-leading
	oldAt, newAt := oldStart, newStart
	var lines []diffLine
	keepUntil := func(end int) {
		for ; oldAt < end; oldAt, newAt = oldAt+1, newAt+1 {
			lines = append(lines, diffLine{kept, oldLines[oldAt], oldAt, newAt})
		}
	}
	for _, edit := range edits {
		keepUntil(edit.Start)
		for ; oldAt < edit.End; oldAt++ {
			lines = append(lines, diffLine{removed, oldLines[oldAt], oldAt, newAt})
		}
		for ; newAt < edit.ReplEnd; newAt++ {
			lines = append(lines, diffLine{added, newLines[newAt], oldAt, newAt})
		}
	}
	keepUntil(min(oldAt+contextLines, len(oldLines)))
	return hunk{
		header: fmt.Sprintf("@@ -%s +%s @@", lineRange(oldStart, oldAt), lineRange(newStart, newAt)), lines: lines,
	}
}

// lineRange names an empty range by the line before it, as Git does.
func lineRange(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}
