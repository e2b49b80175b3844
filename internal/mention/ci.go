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
	// ciPath is a path from the project's root: what marks a bare word as one, the path, and any last part with a wildcard.
	ciPath = regexp.MustCompile(
		`(?:^|[\s"'=(\[,])((?:-[fkC] +|--filename[ =]+|cd +)?["']?(?:\./|\$CI_PROJECT_DIR"?/|\$\{CI_PROJECT_DIR\}"?/)?)` +
			`([\w.-]+(?:/[\w.-]+)*)(/[*][\w*./{},-]*|/|)`)
	// otherName starts a line whose value may look like a path, and is none of this project's.
	otherName = regexp.MustCompile(`^[\s-]*(?:#|(?:project|file|name|image|environment|ref|component|remote|trigger|stage|job):)`)
	plainPath = regexp.MustCompile(`^[\w./-]+$`)
)

func (r rewriter) updateCI(d *document) {
	d.walkYAML(func(key string, value *yaml.Node) {
		if key == "changes" {
			r.updateChanges(d, resolved(value))
		}
	})
	start := 0
	for line := range strings.Lines(d.text) {
		if number := d.lineAt(start); !d.settled[number] && !otherName.MatchString(line) {
			d.settled[number] = r.updateCIPaths(d, line, start)
		}
		start += len(line)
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

// updateCIPaths updates each path on a line that has one new place, and reports whether that leaves no old one.
func (r rewriter) updateCIPaths(d *document, line string, start int) bool {
	rest := line
	for _, at := range ciPath.FindAllStringSubmatchIndex(line, -1) {
		marker, name, tail := line[at[2]:at[3]], line[at[4]:at[5]], line[at[6]:at[7]]
		isWhole := strings.IndexAny(line[at[1]:]+"\n", " \t\r\n\"');,]") == 0
		isPath := strings.Trim(marker, `"'`)+tail != "" || strings.Contains(name, "/") || path.Ext(name) != ""
		place, hasOne := r.onePlace(name)
		// kubectl would take the folder's new kustomization.yaml for a manifest, and fail.
		breaks := r.Tree.IsDir(name) && (strings.Contains(line, "kubectl") || strings.HasPrefix(marker, "cd"))
		if isWhole && isPath && hasOne && !breaks && plainPath.MatchString(place) {
			d.replace(span{start + at[4], start + at[5]}, place, name+" becomes "+place+".")
			rest = rest[:at[4]] + strings.Repeat(" ", at[7]-at[4]) + rest[at[7]:]
		}
	}
	return rest != line && movedPathIn(rest, ".", r.moved) == ""
}
