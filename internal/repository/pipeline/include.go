package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// mostIncludes is GitLab's limit for one pipeline.
const mostIncludes = 150

// includer merges the files of one pipeline.
type includer struct {
	*Pipeline
	// open are the files that are being included, and count all that have been.
	open  []string
	count int
}

// load returns a file laid over those that it includes.
func (in *includer) load(name string, inputs *node) *node {
	in.count++
	if slices.Contains(in.open, name) || in.count > mostIncludes {
		return nil
	}
	in.open = append(in.open, name)
	defer func() { in.open = in.open[:len(in.open)-1] }()
	in.Files = lists.AppendNew(in.Files, name)
	data, err := in.tree.ReadFile(name)
	var documents []*yaml.Node
	if err == nil {
		documents, err = parse(data)
	}
	if err != nil {
		in.Faults = append(in.Faults, *problem(finding.Position{File: name, Line: 1}, "cannot be read: %v", err))
	}
	if len(documents) == 0 {
		return nil
	}
	c := converter{file: name, interpolate: func(text string) string { return text }, anchored: map[*yaml.Node]*node{}}
	if len(documents) > 1 {
		c.interpolate = interpolation(c.convert(documents[0]).get("spec", "inputs"), inputs)
	}
	own := c.convert(documents[len(documents)-1])
	return merge(in.includeAll(own.get("include")), own)
}

// parse returns a file's documents: its configuration, after any header that declares its inputs.
func parse(data []byte) ([]*yaml.Node, error) {
	if err := yamledit.CheckLimits(data, false); err != nil {
		return nil, err
	}
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if root := document.Content[0]; root.Kind == yaml.MappingNode {
			documents = append(documents, root)
		}
	}
}

var inputReference = regexp.MustCompile(`\$\[\[\s*inputs\.([\w-]+)\s*(?:\|\s*expand_vars\s*)?\]\]`)

// interpolation fills in the inputs that are plain values. It leaves any other as it is written.
func interpolation(declared, given *node) func(string) string {
	return func(text string) string {
		return inputReference.ReplaceAllStringFunc(text, func(written string) string {
			name := inputReference.FindStringSubmatch(written)[1]
			if value := cmp.Or(given.get(name), declared.get(name, "default")); value.is(yaml.ScalarNode) {
				return value.text
			}
			return written
		})
	}
}

func (in *includer) includeAll(includes *node) *node {
	var merged *node
	for _, include := range includes.flat() {
		local := include.textOr("local")
		if local == "" || strings.Contains(local, "://") || strings.Contains(local, "$") {
			in.Elsewhere = append(in.Elsewhere, *problem(include.Position, "includes %s", describeInclude(include)))
			continue
		}
		for _, name := range in.matching(path.Clean("/" + local)[1:], include.Position) {
			merged = merge(merged, in.load(name, include.get("inputs")))
		}
	}
	return merged
}

func describeInclude(include *node) string {
	for _, kind := range []string{"project", "template", "component", "artifact"} {
		if name := include.get(kind); name != nil {
			return "the " + kind + " " + name.text
		}
	}
	return "a file by its URL, or by a variable"
}

// matching returns the files of a local include. In its wildcards, ** crosses folders and * does not.
func (in *includer) matching(pattern string, at finding.Position) []string {
	if strings.Contains(pattern, "*") {
		wildcards := strings.NewReplacer(`\*\*`, `.*`, `\*`, `[^/]*`)
		matcher := regexp.MustCompile("^" + wildcards.Replace(regexp.QuoteMeta(pattern)) + "$")
		return lists.Filter(in.tree.Paths(), matcher.MatchString)
	}
	if !in.tree.IsFile(pattern) {
		in.Missing = append(in.Missing, pattern)
		in.Faults = append(in.Faults, *problem(at, "includes %s, which is not there", pattern))
		return nil
	}
	return []string{pattern}
}
