package pipeline

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

const (
	// deepest is GitLab's limit for extends, and is above its limit for !reference.
	deepest = 11
	// mostNodes bounds one resolved job, whose references may multiply each other.
	mostNodes = 100_000
)

// resolver applies extends, !reference and default to the jobs of one merged configuration.
type resolver struct {
	config   *node
	extended map[string]*node
	// fault and nodes are about the job at hand.
	fault *Problem
	nodes int
}

// job returns a job's definition, which is incomplete if there is a problem.
func (r *resolver) job(name string) (*node, *Problem) {
	r.fault, r.nodes = nil, 0
	own := r.dereference(r.extend(name, 0), 0)
	defaults := &node{kind: yaml.MappingNode}
	for _, key := range []string{"image", "before_script", "after_script", "artifacts"} {
		value := cmp.Or(r.config.get("default", key), r.config.get(key))
		if value != nil && own.get(key) == nil && inherits(own.get("inherit", "default"), key) {
			defaults.put(key, field{value.Position, r.dereference(value, 0)})
		}
	}
	return merge(defaults, own), r.fault
}

// inherits reads a value of inherit: true, false or a list of names.
func inherits(choice *node, name string) bool {
	if choice.is(yaml.SequenceNode) {
		return slices.Contains(lists.Map(choice.items, (*node).String), name)
	}
	return choice.String() != "false"
}

// keyword returns a top-level section that is no job.
func (r *resolver) keyword(name string) *node { return r.dereference(r.config.get(name), 0) }

// globalsOf returns the pipeline's variables that a job inherits.
func (r *resolver) globalsOf(job *node) *node {
	all, inherited := r.keyword("variables"), &node{kind: yaml.MappingNode}
	for _, name := range all.names() {
		if inherits(job.get("inherit", "variables"), name) {
			inherited.put(name, all.fields[name])
		}
	}
	return inherited
}

func (r *resolver) extend(name string, depth int) *node {
	if known, isKnown := r.extended[name]; isKnown {
		return known
	}
	own := r.config.get(name)
	var bases *node
	for _, base := range own.get("extends").flat() {
		if !r.config.get(base.text).is(yaml.MappingNode) || depth >= deepest || r.fault != nil {
			r.fault = cmp.Or(r.fault, problem(base.Position, "extends %s, which was not found here", base.text))
			continue
		}
		bases = merge(bases, r.extend(base.text, depth+1))
	}
	extended := merge(bases, own)
	if r.fault == nil {
		r.extended[name] = extended
	}
	return extended
}

// dereference returns a value with each !reference in it replaced. depth counts the references that led to it.
func (r *resolver) dereference(n *node, depth int) *node {
	r.nodes++
	switch {
	case n == nil:
		return nil
	case depth > deepest || r.nodes > mostNodes:
		r.fault = cmp.Or(r.fault, problem(n.Position, "has references that are nested too deeply"))
		return nil
	case n.isReference && len(n.items) > 0:
		path := lists.Map(n.items, (*node).String)
		target := r.extend(path[0], 0).get(path[1:]...)
		if target == nil {
			r.fault = cmp.Or(r.fault, problem(n.Position, "refers to %s, which was not found here", path[0]))
		}
		return r.dereference(target, depth+1)
	}
	resolved := *n
	resolved.items = lists.Map(n.items, func(item *node) *node { return r.dereference(item, depth) })
	resolved.keys, resolved.fields = nil, nil
	for _, key := range n.keys {
		resolved.put(key, field{n.fields[key].Position, r.dereference(n.get(key), depth)})
	}
	return &resolved
}
