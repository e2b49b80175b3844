package mention

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

var (
	// ciPath is a word that may be a path from the project's root: what comes before the path, the path,
	// and any last part with a wildcard.
	ciPath = regexp.MustCompile(`^((?:--?[\w-]+=)?["']?(\./|\$CI_PROJECT_DIR"?/|\$\{CI_PROJECT_DIR\}"?/)?)` +
		`([\w.-]+(?:/[\w.-]+)*)(/[*][\w*./{},-]*|/|)["']?$`)
	// otherName is a key whose value may look like a path, and is none of this project's.
	otherName = regexp.MustCompile(`^(?:project|file|name|image|environment|ref|component|remote|trigger|stage|job)$`)
	plainPath = regexp.MustCompile(`^[\w./-]+$`)
)

const (
	// mostChanges is GitLab's limit for one list, past which it refuses the whole pipeline.
	mostChanges = 50
	// fewPatterns may take the place of one.
	fewPatterns = 3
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
	d.walkYAML(func(key string, value *yaml.Node) {
		if otherName.MatchString(key) || key == "changes" {
			return
		}
		// The items of a list share a shell.
		isAtRoot := true
		for _, script := range scalarsOf(value) {
			r.updateScript(d, script, &isAtRoot)
		}
	})
}

// scalarsOf returns a text, or those of a list.
func scalarsOf(node *yaml.Node) []*yaml.Node {
	switch node.Kind {
	case yaml.ScalarNode:
		return []*yaml.Node{node}
	case yaml.SequenceNode:
		return lists.FlatMap(node.Content, scalarsOf)
	default:
		return nil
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
	l, room := rubyGlobs(), mostChanges-len(list.Content)
	l.shorten = func(patterns []string) []string {
		if len(patterns) > min(fewPatterns, room+1) {
			patterns = []string{withBraces(patterns)}
		}
		room -= max(len(patterns)-1, 0)
		return patterns
	}
	variables := d.variables()
	for _, item := range list.Content {
		at, quote, found := d.scalar(item)
		pattern := os.Expand(item.Value, func(name string) string { return cmp.Or(variables[name], "${"+name+"}") })
		lead := d.text[d.lineStart(max(at.start, 0)):max(at.start, 0)]
		switch {
		case !found:
		case list.Style == yaml.FlowStyle:
			r.updateItem(d, at, pattern, l, strconv.Quote, ", ")
		case strings.TrimSpace(lead) == "-":
			r.updateItem(d, at, pattern, l, quote, d.newline()+lead)
		}
	}
}

// variables returns those to which a pipeline's file gives just one value.
func (d *document) variables() map[string]string {
	values := map[string]string{}
	d.walkYAML(func(key string, block *yaml.Node) {
		for i := 1; key == "variables" && block.Kind == yaml.MappingNode && i < len(block.Content); i += 2 {
			name, value := block.Content[i-1].Value, block.Content[i].Value
			if other, isSet := values[name]; isSet && other != value {
				value = ""
			}
			values[name] = value
		}
	})
	return values
}

// withBraces returns one pattern that matches what several do.
func withBraces(patterns []string) string {
	steps := lists.Map(patterns, func(pattern string) []string { return strings.Split(pattern, "/") })
	isCommon := func(step func([]string) string) bool {
		return lists.Every(steps, func(own []string) bool {
			return len(own) > 1 && step(own) == step(steps[0]) && !strings.ContainsAny(step(own), "{}")
		})
	}
	var before, after string
	for isCommon(func(own []string) string { return own[0] }) {
		before += steps[0][0] + "/"
		steps = lists.Map(steps, func(own []string) []string { return own[1:] })
	}
	for isCommon(func(own []string) string { return own[len(own)-1] }) {
		after = "/" + steps[0][len(steps[0])-1] + after
		steps = lists.Map(steps, func(own []string) []string { return own[:len(own)-1] })
	}
	middles := lists.Map(steps, func(own []string) string { return strings.Join(own, "/") })
	return before + "{" + strings.Join(middles, ",") + "}" + after
}

// updateScript updates each word of a text that is a path with one new place. A path by itself is one word.
func (r rewriter) updateScript(d *document, script *yaml.Node, isAtRoot *bool) {
	start := d.offsetOf(script)
	for _, word := range pipeline.Words(script.Value) {
		found := strings.Index(d.text[start:], word.Text)
		if found < 0 {
			continue // YAML spells it with escapes.
		}
		start += found
		parts := ciPath.FindStringSubmatch(word.Text)
		if parts != nil && (*isAtRoot || strings.Contains(parts[2], "$")) {
			r.updateWord(d, word, parts, start)
		}
		start += len(word.Text)
		*isAtRoot = *isAtRoot && word.Previous != "cd"
	}
}

func (r rewriter) updateWord(d *document, word pipeline.Word, parts []string, start int) {
	lead, name, tail := parts[1], parts[3], parts[4]
	isPath := strings.Trim(lead, `"'`)+tail != "" || strings.Contains(name, "/") || path.Ext(name) != "" ||
		slices.Contains([]string{"-f", "-k", "-C", "--filename"}, word.Previous)
	// kubectl would take the folder's new kustomization.yaml for a manifest, and fail. A variable may lead there.
	isValue := word.Previous == ""
	mayBeApplied := word.Program == "kubectl" || word.Program == "cd" || isValue && strings.Contains(d.text, "kubectl")
	whole := span{start, start + len(word.Text)}
	place, hasOne := r.onePlace(name)
	if isPath && hasOne && plainPath.MatchString(place) && (!r.Tree.IsDir(name) || !mayBeApplied) &&
		!slices.ContainsFunc(d.handled, whole.overlaps) {
		d.replace(span{start + len(lead), start + len(lead) + len(name)}, place, name+" becomes "+place+".")
		d.handled = append(d.handled, whole)
	}
}
