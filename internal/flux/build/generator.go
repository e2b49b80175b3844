package build

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// generate makes an ExternalArtifact as source-watcher does, if a known ArtifactGenerator has it and its
// sources are at hand.
func (c *walk) generate(id manifest.ID) (artifact, error) {
	if done, isKnown := c.generated[id]; isKnown {
		return done, nil
	}
	c.generated[id] = artifact{} // One that is among its own sources is never at hand.
	for _, generator := range c.generators {
		if generator.ID().Namespace != id.Namespace {
			continue
		}
		for _, item := range value.At[value.List](generator.Fields, "spec", "artifacts") {
			for _, captures := range c.captures(generator) {
				if strings.ToLower(captures.Replace(value.At[string](item, "name"))) != id.Name {
					continue
				}
				made, err := c.copyAll(generator, value.At[value.List](item, "copy"), captures)
				c.generated[id] = made
				if made.tree == nil {
					delete(c.generated, id)
				}
				return made, err
			}
		}
	}
	delete(c.generated, id)
	return artifact{}, nil
}

// sourceAt splits "@alias/path".
func (c *walk) sourceAt(generator manifest.Object, reference string) (source artifact, name string) {
	alias, name, _ := strings.Cut(strings.TrimPrefix(reference, "@"), "/")
	for _, item := range kube.Items(generator, []string{"spec", "sources"}) {
		if generator.Text(kube.Below(item, "alias")...) == alias {
			// Then it is not at hand.
			source, _ = c.artifactOf(fluxapi.Reference(generator, fluxapi.SourceGroup, "", item...))
		}
	}
	return source, name
}

var capture = regexp.MustCompile(`\{\w+\}`)

// captures returns the values of a pathPattern for each folder that it matches, or one empty set without a pattern.
func (c *walk) captures(generator manifest.Object) []*strings.Replacer {
	if generator.Text("spec", "pathPattern") == "" {
		return []*strings.Replacer{strings.NewReplacer()}
	}
	source, pattern := c.sourceAt(generator, generator.Text("spec", "pathPattern"))
	if source.tree == nil {
		return nil
	}
	literals := capture.Split(strings.Trim(pattern, "/"), -1)
	for i, literal := range literals {
		literals[i] = regexp.QuoteMeta(literal)
	}
	folder := regexp.MustCompile("^" + strings.Join(literals, "([^/]+)") + "/")
	var found []*strings.Replacer
	last := ""
	for _, name := range source.tree.Paths() {
		if match := folder.FindStringSubmatch(name); match != nil && match[0] != last {
			var pairs []string
			for i, placeholder := range capture.FindAllString(pattern, -1) {
				pairs = append(pairs, placeholder, match[i+1])
			}
			found = append(found, strings.NewReplacer(pairs...))
			last = match[0]
		}
	}
	return found
}

func (c *walk) copyAll(generator manifest.Object, operations value.List, captures *strings.Replacer) (artifact, error) {
	entries, homes := map[string]filetree.Entry{}, map[string]string{}
	for _, operation := range operations {
		source, from := c.sourceAt(generator, captures.Replace(value.At[string](operation, "from")))
		if source.tree == nil || !slices.Contains([]string{"", "Overwrite"}, value.At[string](operation, "strategy")) {
			return artifact{}, nil
		}
		to := strings.TrimPrefix(captures.Replace(value.At[string](operation, "to")), "@artifact/")
		intoFolder := to == "" || strings.HasSuffix(to, "/") || filetree.New(entries).IsDir(to)
		copies := copiesOf(source.tree, from, to, intoFolder)
		if len(copies) == 0 {
			return artifact{}, &Error{
				Reason: fmt.Sprintf("%s copies %s, which matches nothing", generator.ID(), from), kind: ErrMissing,
			}
		}
		for name, place := range copies {
			if !isExcluded(name, from, value.At[value.List](operation, "exclude")) {
				entries[place], _ = source.tree.Entry(name)
				homes[place] = source.home(name)
			}
		}
	}
	return artifact{tree: filetree.New(entries), homes: homes}, nil
}

// copiesOf maps the files that one operation selects to their places.
// A glob keeps their whole paths, unless it ends with /**.
func copiesOf(tree *filetree.Tree, from, to string, intoFolder bool) map[string]string {
	copies := map[string]string{}
	switch literal := Dir(from); {
	case strings.ContainsAny(from, "*?[]"):
		for _, name := range tree.Paths() {
			if globs.Match(from, name) || globs.Match(from+"/**", name) {
				copies[name] = Dir(path.Join(to, strings.TrimPrefix(name, strings.TrimSuffix(from, "**"))))
			}
		}
	case tree.IsDir(literal):
		for _, name := range tree.Under(literal) {
			copies[name] = Dir(path.Join(to, filetree.Rel(path.Dir(literal), name)))
		}
	case tree.IsFile(literal) && intoFolder:
		copies[literal] = Dir(path.Join(to, path.Base(literal)))
	case tree.IsFile(literal):
		copies[literal] = Dir(to)
	}
	return copies
}

func isExcluded(name, from string, patterns value.List) bool {
	fixed := path.Dir((from + "/")[:strings.IndexAny(from+"/*", "*?[")] + "x")
	return slices.ContainsFunc(patterns, func(item value.Value) bool {
		pattern := value.At[string](item)
		return globs.Match(pattern, name) || globs.Match(pattern, filetree.Rel(fixed, name)) ||
			globs.Match(pattern, path.Base(name))
	})
}

// below returns an artifact that has one folder of this one at its top.
func (a artifact) below(dir string) artifact {
	entries, homes := map[string]filetree.Entry{}, map[string]string{}
	for _, name := range a.tree.Under(dir) {
		place := filetree.Rel(dir, name)
		entries[place], _ = a.tree.Entry(name)
		homes[place] = a.home(name)
	}
	return artifact{tree: filetree.New(entries), homes: homes}
}
