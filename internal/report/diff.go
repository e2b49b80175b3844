package report

import (
	"bytes"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// diffParagraphs lists the pure moves first, a line each, then every other file with its edits.
// File guards come last. They are all alike, so only the last of them is shown whole.
func diffParagraphs(changes []change.Change, p palette) []string {
	var moves, edits []string
	var guards []change.Change
	var secretInputs []string
	for _, c := range changes {
		secretInputs = append(secretInputs, secret.GeneratorInputs(c.Path, c.New)...)
	}
	for _, c := range changes {
		switch {
		case contentsChanged(c) && slices.Contains(secretInputs, c.Path):
			edits = append(edits, p.paint(bold, changeLine(c))+" "+secret.Hidden)
		case c.Action == change.Add && len(fluxapi.FileGuardClusters(c.New)) > 0:
			guards = append(guards, c)
		case contentsChanged(c):
			edits = append(edits, fileDiff(c, p))
		default:
			moves = append(moves, changeLine(c))
		}
	}
	if last := len(guards) - 1; last >= 0 {
		lines := lists.Map(guards[:last], func(c change.Change) string { return changeLine(c) + " (guard)" })
		edits = append(edits, strings.Join(lines, "\n"), fileDiff(guards[last], p))
	}
	return append([]string{strings.Join(moves, "\n")}, edits...)
}

func fileDiff(c change.Change, p palette) string {
	lines := []string{p.paint(bold, changeLine(c))}
	if isBinary(c.Old) || isBinary(c.New) {
		return lines[0] + " (binary)"
	}
	oldMask, newMask := secret.InFile(c.Old), secret.InFile(c.New)
	// A carriage return is noise unless the change adds or removes it.
	usesCRLF := func(data []byte) bool { return len(data) == 0 || bytes.Contains(data, []byte("\r\n")) }
	lineEnd := "\n"
	if usesCRLF(c.Old) && usesCRLF(c.New) {
		lineEnd = "\r\n"
	}
	styles := map[diffSign]style{removed: red, added: green}
	for _, h := range diffHunks(c.Old, c.New) {
		lines = append(lines, p.paint(cyan, h.header))
		for _, line := range h.lines {
			text := strings.TrimSuffix(strings.TrimSuffix(line.text, lineEnd), "\n")
			visible := len(text)
			if line.sign != added {
				visible = min(visible, oldMask.Visible(line.oldIndex))
			}
			if line.sign != removed {
				visible = min(visible, newMask.Visible(line.newIndex))
			}
			lines = append(lines, p.paint(styles[line.sign], string(line.sign)+shownPart(text, visible)))
			if !strings.HasSuffix(line.text, "\n") {
				lines = append(lines, p.paint(faint, noNewline))
			}
		}
	}
	return strings.Join(lines, "\n")
}

// shownPart keeps tabs, which in a file are only layout.
func shownPart(text string, visible int) string {
	shown := strings.Join(lists.Map(strings.Split(text[:visible], "\t"), words.Plain), "\t")
	switch {
	case strings.TrimSpace(text[visible:]) == "":
		return shown
	case strings.HasSuffix(shown, ":"):
		return shown + " " + secret.Hidden
	default:
		return shown + secret.Hidden
	}
}
