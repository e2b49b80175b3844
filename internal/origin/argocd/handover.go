package argocd

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Retire leaves every Application in place: its finalizer would delete the workloads with it.
func (o *origin) Retire(w *write.Writer, _ *filetree.Tree, _ []migrate.Cluster) *migrate.Prerequisite {
	o.jobsFile = o.writeKCLJobs(w)
	return nil
}

// Prove checks that Argo CD renders from the migrated tree what it did before, and says what the proof cannot see.
func (o *origin) Prove(p *proof.Proof, migrated *filetree.Tree) error {
	for _, a := range o.apps {
		name := a.ID().Name
		switch {
		case a.excluded:
			p.Skip("%s is set aside, or was migrated before.", name)
		case a.release != nil:
			p.Skip("%s is a chart, which was not rendered. Its name, namespace, chart, version and values are compared.", name)
		case a.kcl != nil:
			p.Skip("KCL was not run for %s. Its committed output is taken to be what Argo CD renders.", name)
		}
		if a.isLocal() && a.release == nil {
			p.OriginUnaffected("Argo CD", name, a.Position, o.visible(a, o.tree), o.visible(a, migrated))
		}
	}
	return nil
}

// visible renders an Application afresh from a tree, with nothing left out.
func (o *origin) visible(a *application, tree *filetree.Tree) []manifest.Object {
	again := &application{Object: a.Object, source: a.source, tree: tree, dir: a.dir}
	(&origin{tree: o.tree}).render(again)
	return append(again.rendered(o.reading.Scopes), again.children...)
}

// Handover gives the order in which Argo CD can let go without deleting anything.
func (o *origin) Handover([]migrate.Cluster) migrate.Handover {
	stop := report.Step{Text: report.Say("In Argo CD's cluster, stop automatic sync, parents first, so that nothing puts the settings back. If something else applies these Applications, stop that too.")}
	release := report.Step{Text: report.Say("Remove the finalizers. With one, deleting an Application deletes its workloads.")}
	remove := report.Step{Text: report.Say("Once Flux has adopted everything, delete the Applications without cascading. Then remove their files from Git.")}
	for _, a := range o.apps {
		if a.excluded {
			continue
		}
		kubectl := func(verb string, flags ...string) report.Command {
			return slices.Concat(report.Command{"kubectl", verb, "applications.argoproj.io", a.ID().Name, "--namespace=" + cmp.Or(a.ID().Namespace, "argocd")}, flags)
		}
		stop.Commands = append(stop.Commands, kubectl("patch", "--type=merge", `--patch={"spec":{"syncPolicy":{"automated":null}}}`))
		release.Commands = append(release.Commands, kubectl("patch", "--type=merge", `--patch={"metadata":{"finalizers":null}}`))
		remove.Commands = append(remove.Commands, kubectl("delete", "--cascade=orphan"))
	}
	h := migrate.Handover{
		Intro:       []report.Prose{report.Say("This hands what Argo CD deploys to Flux, which adopts the objects in place. No source file moves, no Application is deleted, and the merge can be reverted.")},
		BeforeMerge: []report.Step{stop, release},
		AfterMerge:  []report.Step{remove},
		RollBack:    []report.Step{{Text: report.Say("Apply the Applications from their files again, which turns automatic sync back on.")}},
	}
	if slices.ContainsFunc(o.apps, func(a *application) bool { return !a.excluded && a.release != nil && a.release.Chart.Repository != nil }) {
		h.BeforeMerge = append(h.BeforeMerge, report.Step{Text: report.Say("If Argo CD has credentials for a chart repository, give its HelmRepository a secretRef.")})
	}
	if o.jobsFile != "" && o.tree.IsFile(".gitlab-ci.yml") {
		h.BeforeMerge = append(h.BeforeMerge, report.Step{Text: report.Say("Add %s to the include list of %s, so that stale KCL output fails the pipeline.", o.jobsFile, ".gitlab-ci.yml")})
	}
	return h
}
