package migration

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/fluxgen"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// generate writes the layout, and the changes that stop the origin deploying.
func (a *attempt) generate(pinned func(string) bool) error {
	options := fluxgen.Options{Manager: a.found.Manager, NoPruneProtection: a.NoPruneProtection}
	changes, findings, err := fluxgen.Generate(a.base, a.plan, options)
	if err != nil {
		return err
	}
	w := write.NewWriter()
	w.Changes = changes
	planned, err := w.Apply(a.base)
	if err != nil {
		return err
	}
	var needed [][]string
	for i, c := range a.clusters {
		needed = append(needed, neededFiles(a.plan, a.plan.Environments[i], c))
	}
	a.unhide(w, slices.Concat(needed...), planned)
	a.bringAlong(w, planned)
	a.followBase(w)
	a.first = a.found.Stopper.Stop(w, a.describeLayout(planned))
	a.updateMentions(w, pinned)
	a.writeFileGuards(w, pinned, nil)
	a.changes = w
	if a.migrated, err = w.Apply(a.base); err != nil {
		return err
	}
	a.findings.Add(slices.Concat(findings, w.Findings)...)
	for i, c := range a.clusters {
		hidden, err := c.hiddenFiles(needed[i], a.migrated)
		if err != nil {
			return err
		}
		a.findings.Add(hidden...)
	}
	return nil
}

func (a *attempt) describeLayout(planned *filetree.Tree) origin.Migrated {
	migrated := origin.Migrated{
		Before: a.base, After: planned, Roots: a.flux.Roots, Dirs: map[string]string{}, IsScanned: a.isScanned,
		Environments: a.plan.Environments,
		Placed:       sets.New(lists.Map(a.plan.Files, func(file layout.Placement) string { return file.To })...),
	}
	for _, c := range a.clusters {
		migrated.Dirs[c.name] = c.dir
	}
	return migrated
}

func (a *attempt) isScanned(name string) bool {
	return slices.ContainsFunc(a.clusters, func(c *cluster) bool { return c.scans(name) })
}

// followBase points a root that follows another branch at the one that is being migrated.
func (a *attempt) followBase(w *write.Writer) {
	for _, c := range a.clusters {
		if c.move != nil && c.root.SystemDir != "" {
			name := c.root.Position().File
			w.Changes.Write(name, w.EditObjects(a.base, name, func(object manifest.Object) manifest.Object {
				if !fluxapi.IsGitRepository(object) {
					return object
				}
				return object.With(value.Map{"branch": a.found.BaseBranch}, "spec", "ref")
			}))
		}
	}
}
