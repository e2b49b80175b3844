package mention

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

const quoted = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

// Renovate's config may be JSON5, so its lists of paths are found in the text.
var (
	renovateList = regexp.MustCompile(
		`\b(fileMatch|managerFilePatterns|includePaths|ignorePaths|matchFileNames|matchPaths)` +
			`["']?\s*:\s*\[((?:\s|,|//.*|` + quoted + `)*)\]`)
	renovateItem = regexp.MustCompile(`//.*|` + quoted)
)

func (r rewriter) updateRenovate(d *document) {
	for _, list := range renovateList.FindAllStringSubmatchIndex(d.text, -1) {
		for _, item := range renovateItem.FindAllStringIndex(d.text[list[4]:list[5]], -1) {
			at := span{list[4] + item[0], list[4] + item[1]}
			written := d.text[at.start:at.end]
			var pattern string
			if written[0] == '/' || json.Unmarshal([]byte(`"`+written[1:len(written)-1]+`"`), &pattern) != nil {
				continue
			}
			joint := ", "
			if lead := d.text[d.lineStart(at.start):at.start]; strings.TrimSpace(lead) == "" {
				joint = "," + d.newline() + lead
			}
			r.updateItem(d, at, pattern, renovateLanguage(d.text[list[2]:list[3]], pattern), strconv.Quote, joint)
		}
	}
}

func renovateLanguage(key, pattern string) language {
	switch l := regexps(); {
	case key == "fileMatch":
		return l
	case strings.HasPrefix(pattern, "/") && strings.HasSuffix(pattern, "/"):
		l.compile = func(pattern string) func(string) bool {
			return regexps().compile(strings.TrimSuffix(strings.TrimPrefix(pattern, "/"), "/"))
		}
		l.literal = func(name string) string { return "/" + regexps().literal(name) + "/" }
		return l
	}
	return plainGlobs()
}

// updateSOPS keeps each file under its creation rule, which is the first that matches. Another rule means other keys.
func (r rewriter) updateSOPS(d *document) {
	var rules []*yaml.Node
	d.walkYAML(func(key string, value *yaml.Node) {
		if key != "creation_rules" {
			return
		}
		for _, rule := range resolved(value).Content {
			_, pattern := yamledit.Find(resolved(rule), "path_regex")
			rules = append(rules, resolved(cmp.Or(pattern, &yaml.Node{})))
		}
	})
	var before, after []func(string) bool
	for _, rule := range rules {
		pattern := rule.Value
		patterns, isKnown := r.variants(pattern, regexps())
		if at, quote, found := d.scalar(rule); found && isKnown {
			d.handled = append(d.handled, at)
			if patterns != nil {
				pattern = strings.Join(patterns, "|")
				d.replace(at, quote(pattern), rule.Value+" becomes "+pattern+".")
			}
		}
		before = append(before, regexps().compile(rule.Value))
		after = append(after, regexps().compile(pattern))
	}
	for _, to := range slices.Sorted(maps.Keys(r.Placed)) {
		was := slices.IndexFunc(before, func(matches func(string) bool) bool { return matches(r.Placed[to]) })
		is := slices.IndexFunc(after, func(matches func(string) bool) bool { return matches(to) })
		if was >= 0 && is != was {
			d.left = append(d.left,
				remark{max(rules[was].Line, 1), "rule is the first to match " + r.Placed[to] + ", but not " + to})
		}
	}
}
