package report

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
)

// maxGraphSize is the most Mermaid source that GitLab draws without a warning, on a whole page.
const maxGraphSize = 2000

var mermaidSyntax = regexp.MustCompile(`[^A-Za-z0-9./-]`)

// orderGraph is a Mermaid flowchart with an arrow from each app to those that wait for it.
type orderGraph struct {
	lines      []string
	size, room int
	ids        map[string]string
	// MoreArrows counts those that did not fit.
	MoreArrows int
}

// graphRoom is what a page has left, and for how many graphs.
type graphRoom struct{ size, graphs int }

// graph draws the page's next graph, in its share of the room.
func (r *graphRoom) graph(apps []outcome.App) *orderGraph {
	if !hasArrows(apps) {
		return &orderGraph{}
	}
	g := newOrderGraph(apps, r.size/r.graphs)
	r.graphs--
	if len(g.ids) > 0 {
		r.size -= g.size
	}
	return g
}

func hasArrows(apps []outcome.App) bool {
	return slices.ContainsFunc(apps, func(app outcome.App) bool { return len(app.DependsOn) > 0 })
}

func newOrderGraph(apps []outcome.App, room int) *orderGraph {
	const header = "flowchart LR"
	g := &orderGraph{lines: []string{header}, size: len(header) + 1, room: room, ids: map[string]string{}}
	for _, app := range apps {
		for _, dependency := range app.DependsOn {
			if !g.draw(dependency, app.Name) {
				g.MoreArrows++
			}
		}
	}
	return g
}

// draw adds an arrow, and reports whether it fitted.
func (g *orderGraph) draw(from, to string) bool {
	added := map[string]string{}
	node := func(name string) string {
		if id := cmp.Or(g.ids[name], added[name]); id != "" {
			return id
		}
		// Ids are made up, because a name may be a keyword such as "end".
		added[name] = fmt.Sprintf("n%d", len(g.ids)+len(added))
		return added[name] + `["` + mermaidLabel(name) + `"]`
	}
	line := "  " + node(from) + " --> " + node(to)
	if g.size+len(line)+1 > g.room {
		return false
	}
	maps.Copy(g.ids, added)
	g.lines = append(g.lines, line)
	g.size += len(line) + 1
	return true
}

// Fence returns the graph as Markdown, or nothing for an empty one.
func (g *orderGraph) Fence() string {
	if len(g.ids) == 0 {
		return ""
	}
	return fence("mermaid", g.lines)
}

func mermaidLabel(name string) string {
	return mermaidSyntax.ReplaceAllStringFunc(words.Plain(name), func(char string) string {
		r, _ := utf8.DecodeRuneInString(char)
		return fmt.Sprintf("#%d;", r)
	})
}
