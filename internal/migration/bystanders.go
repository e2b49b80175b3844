package migration

import (
	"cmp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// bystander is something that Flux builds from this repository, and that the migration must leave as it is.
type bystander struct {
	name   string
	before build.Cluster
	build  func(*filetree.Tree) build.Cluster
}

// bystanders are the repository's other Flux clusters, and the Flux Kustomizations that the origin applied.
func (a *attempt) bystanders() []bystander {
	var found []bystander
	for _, other := range a.flux.Clusters {
		isOurs := slices.ContainsFunc(a.clusters, func(c *cluster) bool { return c.root.Dir == other.Root.Dir })
		if !isOurs && (other.Migrated || other.Root.Exists()) {
			found = append(found, bystander{other.Name, other.Build(), func(tree *filetree.Tree) build.Cluster {
				return other.Root.Build(build.Walker{Tree: tree})
			}})
		}
	}
	for _, c := range a.clusters {
		for _, object := range c.applied {
			if !fluxapi.IsKustomization(object) {
				continue
			}
			if source, isThisBranch := a.sourceOf(c, object); isThisBranch {
				on := func(tree *filetree.Tree) build.Cluster {
					return build.Walker{Tree: tree, RootSource: source}.Build(object)
				}
				found = append(found, bystander{object.ID().String(), on(a.base), on})
			}
		}
	}
	return found
}

func (a *attempt) sourceOf(c *cluster, kustomization manifest.Object) (source manifest.Object, isThisBranch bool) {
	id := fluxapi.Reference(kustomization, fluxapi.SourceGroup, "GitRepository", "spec", "sourceRef")
	for _, object := range slices.Concat(c.applied, c.before.Objects()) {
		if object.ID() == id {
			return object, a.mayDeliverThisBranch(object)
		}
	}
	return c.repository(), id == c.sourceID()
}

func (a *attempt) mayDeliverThisBranch(source manifest.Object) bool {
	project, _ := a.project.PathIn(source.Text("spec", "url"))
	branch, pinned := fluxapi.Follows(source)
	isThisProject := a.project.Is(project) || strings.EqualFold(project, a.found.Project)
	return fluxapi.IsGitRepository(source) && project != "" && isThisProject && pinned == "" &&
		branch == cmp.Or(a.found.BaseBranch, branch)
}

func (a *attempt) proveBystanders(p *proof.Proof, migrated *filetree.Tree) {
	for _, b := range a.bystanders() {
		p.ClusterUnaffected(b.name, b.before, b.build(migrated))
		for _, ks := range b.before.All() {
			if !ks.Local && a.mayDeliverThisBranch(ks.Repository) {
				p.Skip("%s in %s reads this branch, which its root does not, and was not built.", ks.Name(), b.name)
			}
		}
	}
}
