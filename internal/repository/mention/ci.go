package mention

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

var (
	// ciPath is a path from the project's root: what marks a bare word as one, the path,
	// and any last part with a wildcard.
	ciPath = regexp.MustCompile(
		`(?:^|[\s"'=(\[,])((?:-[fkC] +|--filename[ =]+|cd +)?` +
			`["']?(?:\./|\$CI_PROJECT_DIR"?/|\$\{CI_PROJECT_DIR\}"?/)?)` +
			`([\w.-]+(?:/[\w.-]+)*)(/[*][\w*./{},-]*|/|)`)
	// otherName starts a line whose value may look like a path, and is none of this project's.
	otherName = regexp.MustCompile(
		`^[\s-]*(?:#|(?:project|file|name|image|environment|ref|component|remote|trigger|stage|job):)`)
	mayApply   = regexp.MustCompile(`(?i)kubectl|(?:^|\s)(?:-f|--filename|cd)[ =]`)
	assignment = regexp.MustCompile(`\b[A-Z][A-Z0-9_]*[:=]`)
	plainPath  = regexp.MustCompile(`^[\w./-]+$`)
)

func (r rewriter) updateCI(d *document) {
	d.walkYAML(func(key string, value *yaml.Node) {
		if key == "changes" {
			r.updateChanges(d, resolved(value))
		}
		for _, holder := range append([]*yaml.Node{value}, value.Content...) {
			if _, project := yamledit.Find(holder, "project"); project != nil {
				d.markHandled(holder) // These paths are that project's.
			}
		}
	})
	start := 0
	for line := range strings.Lines(d.unhandled()) {
		if !otherName.MatchString(line) {
			r.updateCIPaths(d, line, start)
		}
		start += len(line)
	}
}

func (d *document) markHandled(node *yaml.Node) {
	if at, _, found := d.scalar(node); found {
		d.handled = append(d.handled, at)
	}
	for _, child := range node.Content {
		d.markHandled(child)
	}
}

func (r rewriter) updateChanges(d *document, list *yaml.Node) {
	if _, paths := yamledit.Find(list, "paths"); list.Kind == yaml.MappingNode && paths != nil {
		list = resolved(paths)
	}
	if list.Kind != yaml.SequenceNode {
		return
	}
	for _, item := range list.Content {
		at, quote, found := d.scalar(item)
		lead := d.text[d.lineStart(max(at.start, 0)):max(at.start, 0)]
		switch {
		case !found:
		case list.Style == yaml.FlowStyle:
			r.updateItem(d, at, item.Value, rubyGlobs(), strconv.Quote, ", ")
		case strings.TrimSpace(lead) == "-":
			r.updateItem(d, at, item.Value, rubyGlobs(), quote, d.newline()+lead)
		}
	}
}

// updateCIPaths updates each path on a line that has one new place.
func (r rewriter) updateCIPaths(d *document, line string, start int) {
	for _, at := range ciPath.FindAllStringSubmatchIndex(line, -1) {
		marker := strings.Trim(line[at[2]:at[3]], `"'`)
		name := line[at[4]:at[5]]
		tail := line[at[6]:at[7]]
		isWhole := strings.IndexAny(line[at[1]:]+"\n", " \t\r\n\"');,]") == 0
		isPath := marker+tail != "" || strings.Contains(name, "/") || path.Ext(name) != ""
		place, hasOne := r.onePlace(name)
		// kubectl would take the folder's new kustomization.yaml for a manifest, and fail.
		mayBeApplied := mayApply.MatchString(line) || assignment.MatchString(line) && mayApply.MatchString(d.text)
		if isWhole && isPath && hasOne && plainPath.MatchString(place) && (!r.Tree.IsDir(name) || !mayBeApplied) {
			d.replace(span{start + at[4], start + at[5]}, place, name+" becomes "+place+".")
			d.handled = append(d.handled, span{start + at[2], start + at[7]})
		}
	}
}
