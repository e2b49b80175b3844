package report

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// wrap breaks text at spaces. The first line starts with lead, and the others line up under it.
func wrap(lead, text string, width int) string {
	indent := utf8.RuneCountInString(lead)
	var out strings.Builder
	out.WriteString(lead)
	column := indent
	for i, word := range strings.Split(text, " ") {
		length := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case length > 0 && column+1+length > width:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		default:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += length
	}
	return out.String()
}

func fullStop(sentence string) string { return strings.TrimSuffix(sentence, ".") + "." }

func shortCommit(id string) string { return fmt.Sprintf("%.12s", id) }

// head returns the first items, and how many that leaves out. Saying "and 1 more" would take that one's room.
func head[T any](items []T, limit int) (shown []T, more int) {
	if len(items) == limit+1 && limit > 0 {
		return items, 0
	}
	shown = items[:min(limit, len(items))]
	return shown, len(items) - len(shown)
}

// nameList joins the first few names, each passed through escape.
func nameList(names []string, escape func(string) string) string {
	const maxNames = 5
	shown, more := head(names, maxNames)
	list := strings.Join(lists.Map(shown, escape), ", ")
	if more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return list
}

// contents reads "5 apps, 28 objects, from agent agent01".
func contents(e outcome.Environment, escape func(string) string) string {
	text := words.Count(len(e.Apps), "app") + ", " + words.Count(e.Objects, "object")
	switch len(e.Agents) {
	case 0:
		return text
	case 1:
		return text + ", from agent " + escape(e.Agents[0])
	default:
		return text + ", from agents " + nameList(e.Agents, escape)
	}
}

// verdict states the proof's result, with its summary passed through escape.
func verdict(v proof.Verdict, escape func(string) string) string {
	if v.Summary() == "" {
		return proofResult(v) + "."
	}
	return fullStop(proofResult(v) + ": " + escape(v.Summary()))
}

func proofResult(v proof.Verdict) string {
	switch {
	case v.Result == proof.Failed:
		return "The proof failed"
	case len(v.NotCovered) > 0:
		return "The proof holds only in part"
	default:
		return "The proof holds"
	}
}

// coverageSentences read "Files: 52 proven, 1 set aside, 0 not covered.", and the same for documents.
func coverageSentences(c proof.Coverage) []string {
	sentence := func(what string, n proof.Counts) string {
		return fmt.Sprintf("%s: %d proven, %d set aside, %d not covered.", what, n.Proven, n.SetAside, n.NotCovered)
	}
	return []string{sentence("Files", c.Files), sentence("Documents", c.Documents)}
}

func contentsChanged(c change.Change) bool {
	return c.Action != change.Move || !bytes.Equal(c.Old, c.New)
}

// changeCounts reads "5 files: 3 moved (1 with edits), 2 added".
func changeCounts(changes []change.Change) string {
	counts := map[change.Action]int{}
	editedMoves := 0
	for _, c := range changes {
		counts[c.Action]++
		if c.Action == change.Move && contentsChanged(c) {
			editedMoves++
		}
	}
	var parts []string
	for _, action := range []change.Action{change.Move, change.Add, change.Modify, change.Delete} {
		if counts[action] == 0 {
			continue
		}
		part := fmt.Sprintf("%d %s", counts[action], pastTense(action))
		if action == change.Move && editedMoves > 0 {
			part += fmt.Sprintf(" (%d with edits)", editedMoves)
		}
		parts = append(parts, part)
	}
	return words.Count(len(changes), "file") + ": " + strings.Join(parts, ", ")
}

func pastTense(action change.Action) string {
	return map[change.Action]string{
		change.Move: "moved", change.Add: "added", change.Modify: "modified", change.Delete: "deleted",
	}[action]
}

// changeLine names one change on one line.
func changeLine(c change.Change) string {
	name := words.Plain(c.Path)
	if c.Action == change.Move {
		name = words.Plain(c.From) + " → " + name
	}
	return fmt.Sprintf("%-6s  %s", c.Action, name)
}

// findingCounts reads "1 blocker, 2 warnings, 3 info".
func findingCounts(findings finding.List) string {
	var parts []string
	for _, severity := range []finding.Severity{finding.Blocker, finding.Warning} {
		if count := findings.Count(severity); count > 0 {
			parts = append(parts, words.Count(count, string(severity)))
		}
	}
	if count := findings.Count(finding.Info); count > 0 {
		parts = append(parts, fmt.Sprintf("%d info", count))
	}
	return strings.Join(parts, ", ")
}

// grouping gathers items under keys, in the order in which the keys first come.
type grouping struct {
	keys  []string
	items map[string][]string
}

func (g *grouping) add(key, item string) {
	if g.items == nil {
		g.items = map[string][]string{}
	}
	if g.items[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.items[key] = append(g.items[key], item)
}
