package proof

import (
	"io/fs"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// AgentPrunesNothing checks a migrated agent that still has its old config when it sees the new tree.
func (p *Proof) AgentPrunesNothing(agent string, before gitlabagent.Selection, tree fs.FS, scopes manifest.Scopes) error {
	c := p.begin("agent-prunes-nothing", "An agent that still has its old config prunes nothing")
	after, err := before.Entry.Read(tree, nil)
	if err != nil || len(after.Undecodable) > 0 {
		return err
	}
	if lost := changed(before.Objects(scopes), after.Objects(scopes), false); len(lost) > 0 {
		c.fail(before.Entry.Position, "until %s sees its new config, it would delete %s. No guard stops it.", agent, words.List(lost))
	}
	return nil
}

// AgentUnaffected checks an agent that is not being migrated.
func (p *Proof) AgentUnaffected(agent string, entry gitlabagent.Entry, oldTree, newTree fs.FS, scopes manifest.Scopes) error {
	c := p.begin("others-unaffected", "Agents that are left out apply exactly what they did")
	before, err := entry.Read(oldTree, nil)
	if err != nil {
		return err
	}
	after, err := entry.Read(newTree, nil)
	if err != nil {
		return err
	}
	differing := differences(before.Objects(scopes), after.Objects(scopes))
	for _, name := range after.Undecodable {
		if !slices.Contains(before.Undecodable, name) {
			differing = append(differing, name)
		}
	}
	if len(differing) > 0 {
		c.fail(entry.Position, "%s is not being migrated, but would see changes to %s. Migrate it in the same run, or narrow its globs.", agent, words.List(differing))
	}
	return nil
}

// changed names the objects of from that to lacks, or with fields set, has differently.
func changed(from, to []manifest.Object, fields bool) []string {
	index := make(map[manifest.ID]manifest.Object, len(to))
	for _, object := range to {
		index[object.ID()] = object
	}
	var found []string
	for _, object := range from {
		if other, ok := index[object.ID()]; !ok || fields && !value.Equal(object.Fields, other.Fields) {
			found = append(found, object.ID().String())
		}
	}
	return found
}

// OriginUnaffected checks something that goes on reading the repository: what it renders must not change.
func (p *Proof) OriginUnaffected(origin, app string, at finding.Position, before, after []manifest.Object) {
	c := p.begin("origin-unaffected", origin+" renders exactly what it did")
	if differing := differences(before, after); len(differing) > 0 {
		c.fail(at, "%s would see changes to %s in %s. Choose folders outside its path with --clusters-dir and --apps-dir, or narrow what it reads.", origin, words.List(differing), app)
	}
}

// ClusterUnaffected checks a cluster that Flux runs already, and that is not part of the change.
func (p *Proof) ClusterUnaffected(name string, before, after []*build.Kustomization) {
	c := p.begin("clusters-unaffected", "Flux builds for the other clusters exactly what it did")
	if differing := differences(build.Objects(before), build.Objects(after)); len(differing) > 0 {
		c.fail(before[0].Position(), "%s is not being migrated, but would see changes to %s.", name, words.List(differing))
	}
}

// differences names the objects that only one side has, or that the two have differently.
func differences(before, after []manifest.Object) []string {
	return slices.Concat(changed(before, after, true), changed(after, before, false))
}
