package report

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// diffParagraphs lists the pure moves first, then every other file with its edits.
// New files that are alike are shown once.
func diffParagraphs(changes []change.Change, p Style) []string {
	secretInputs := lists.FlatMap(changes, func(c change.Change) []string {
		return secret.GeneratorInputs(c.Path, c.New)
	})
	var moves []change.Change
	var alike grouping
	first := map[string]change.Change{}
	for _, c := range changes {
		if !contentsChanged(c) {
			moves = append(moves, c)
			continue
		}
		shape := shapeOf(c)
		if slices.Contains(secretInputs, c.Path) {
			shape = c.Path
		}
		alike.add(shape, c.Path)
		if len(alike.items[shape]) == 1 {
			first[shape] = c
		}
	}
	paragraphs := []string{strings.Join(moveLines(moves), "\n")}
	for _, shape := range alike.keys {
		c := first[shape]
		text := p.paint(bold, changeLine(c)) + " " + secret.Hidden
		if !slices.Contains(secretInputs, c.Path) {
			text = fileDiff(c, p)
		}
		lines := []string{text}
		for _, other := range alike.items[shape][1:] {
			lines = append(lines, p.paint(bold, changeLine(change.Change{Action: change.Add, Path: other}))+" (alike)")
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return paragraphs
}

// nameOrWord matches a whole name, which may have dashes and dots in it.
var nameOrWord = regexp.MustCompile(`[\w.-]+`)

// shapeOf is the same for new files that differ only in the names of which their own paths are made.
func shapeOf(c change.Change) string {
	switch {
	case c.Action != change.Add:
		return c.Path
	case len(fluxapi.FileGuardClusters(c.New)) > 0:
		return "\nfile guard"
	}
	names := strings.Split(strings.TrimSuffix(c.Path, path.Ext(c.Path)), "/")
	return "\n" + nameOrWord.ReplaceAllStringFunc(string(c.New), func(word string) string {
		if at := slices.Index(names, word); at > 0 {
			return fmt.Sprintf("\x00%d", at)
		}
		return word
	})
}

// moveLines has one line for the files that go from one folder to another under their own names.
func moveLines(moves []change.Change) []string {
	var folders grouping
	for _, c := range moves {
		line := changeLine(c)
		if path.Base(c.From) == path.Base(c.Path) {
			folders.add(changeLine(change.Change{
				Action: change.Move, From: path.Dir(c.From) + "/", Path: path.Dir(c.Path) + "/",
			}), line)
		} else {
			folders.add(line, line)
		}
	}
	return lists.Map(folders.keys, func(folder string) string {
		if lines := folders.items[folder]; len(lines) > 1 {
			return fmt.Sprintf("%s (%d files)", folder, len(lines))
		}
		return folders.items[folder][0]
	})
}

func fileDiff(c change.Change, p Style) string {
	lines := []string{p.paint(bold, changeLine(c))}
	if isBinary(c.Old) || isBinary(c.New) {
		return lines[0] + " (binary)"
	}
	oldMask, newMask := secret.InFile(c.Old), secret.InFile(c.New)
	if path.Base(c.Path) == "CODEOWNERS" {
		oldMask, newMask = secret.Lines{}, secret.Lines{} // It may name a Secret's file, and holds no value.
	}
	// A carriage return is noise unless the change adds or removes it.
	usesCRLF := func(data []byte) bool { return len(data) == 0 || bytes.Contains(data, []byte("\r\n")) }
	lineEnd := "\n"
	if usesCRLF(c.Old) && usesCRLF(c.New) {
		lineEnd = "\r\n"
	}
	styles := map[diffSign]paint{removed: red, added: green}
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
