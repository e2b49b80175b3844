package proof

import (
	"cmp"
	"io/fs"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Origin checks what the agents or Argo CD would do with the migrated tree, and reports what they leave out.
func (p *Proof) Origin(found origin.Discovery, base, migrated *filetree.Tree) error {
	for _, omission := range found.LeftOut {
		p.Permit(omission.Why, omission.Subject)
	}
	for _, sentence := range found.NotCovered {
		p.Skip("%s", sentence)
	}
	p.account(found)
	var err error
	for _, a := range found.Agents {
		scopes, isMigrated := found.Scopes[a.Environment]
		if !isMigrated {
			scopes = manifest.NewScopes(nil) // The zero value would make these anew for each object.
		}
		for _, s := range a.Selections {
			err = cmp.Or(err, p.agentPrunesNothing(a.Name, s, migrated, scopes))
		}
		for _, entry := range a.Entries {
			if a.Stays {
				err = cmp.Or(err, p.agentUnaffected(a.Name, entry, base, migrated, scopes))
			}
		}
	}
	for _, a := range found.Applications {
		if a.Render != nil || a.Matches != nil {
			p.applicationUnaffected(a, base, migrated)
		}
		if a.Resources != nil {
			p.sameAsListed(a)
		}
	}
	return err
}

// agentPrunesNothing checks a migrated agent that still has its old config when it sees the new tree.
func (p *Proof) agentPrunesNothing(
	agent string, before gitlabagent.Selection, tree fs.FS, scopes manifest.Scopes,
) error {
	c := p.begin(AgentPrunesNothing, "")
	after, err := before.Entry.Read(tree, nil)
	if err != nil || len(after.Undecodable) > 0 {
		return err
	}
	if lost := Diff(before.Objects(scopes), after.Objects(scopes)).Removed().Names(); len(lost) > 0 {
		p.fail(c.at(before.Entry.Position, "until %s sees its new config, it would delete %s. No guard stops it.",
			agent, words.List(lost)))
	}
	return nil
}

// agentUnaffected checks an agent that is not being migrated.
func (p *Proof) agentUnaffected(
	agent string, entry gitlabagent.Entry, oldTree, newTree fs.FS, scopes manifest.Scopes,
) error {
	c := p.begin(OthersUnaffected, "")
	before, err := entry.Read(oldTree, nil)
	if err != nil {
		return err
	}
	after, err := entry.Read(newTree, nil)
	if err != nil {
		return err
	}
	differing := Diff(before.Objects(scopes), after.Objects(scopes)).Names()
	for _, name := range after.Undecodable {
		if !slices.Contains(before.Undecodable, name) {
			differing = append(differing, name)
		}
	}
	if len(differing) > 0 {
		p.failForFolders(c.at(entry.Position,
			"%s is not being migrated, but would see changes to %s. Migrate it in the same run, or narrow its globs.",
			agent, words.List(differing)))
	}
	return nil
}

// ClusterUnaffected checks what Flux runs already, and is not part of the change.
func (p *Proof) ClusterUnaffected(name string, before, after build.Cluster) {
	c := p.begin(ClustersUnaffected, "")
	if differing := Diff(before.Objects(), after.Objects()).Names(); len(differing) > 0 {
		p.failForFolders(c.at(before.Root.Position(),
			"%s is not being migrated, but would see changes to %s.", name, words.List(differing)).
			WithFix("choose folders that it does not read, with --apps-dir, --infrastructure-dir and --clusters-dir"))
	}
	for _, ks := range before.All() {
		if ks.Local && ks.Err != nil {
			p.Skip("The Kustomization %s in %s was not built, before or after: %v.", ks.Name(), name, ks.Err)
		}
	}
}

// failForFolders is for something that would read the new files, which other folders may put out of its reach.
func (p *Proof) failForFolders(failure finding.Finding) {
	failure.Remedy = finding.RemedyOtherFolders
	p.fail(failure)
}
