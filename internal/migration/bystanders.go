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
	before []*build.Kustomization
	build  func(*filetree.Tree) []*build.Kustomization
}

// bystanders are the repository's other Flux clusters, and the Flux Kustomizations that the origin applied.
func (in input) bystanders(clusters []cluster) []bystander {
	var found []bystander
	for _, other := range in.flux.Clusters {
		isOurs := slices.ContainsFunc(clusters, func(c cluster) bool { return c.root.Dir == other.Root.Dir })
		if !isOurs && (other.Migrated || other.Root.Exists()) {
			found = append(found, bystander{other.Name, other.Kustomizations(), func(tree *filetree.Tree) []*build.Kustomization {
				return other.Root.Build(build.Walker{Tree: tree})
			}})
		}
	}
	for _, c := range clusters {
		for _, object := range c.applied {
			if !fluxapi.IsKustomization(object) {
				continue
			}
			if source, isThisBranch := in.sourceOf(c, object); isThisBranch {
				on := func(tree *filetree.Tree) []*build.Kustomization {
					return build.Walker{Tree: tree, RootSource: source}.Build(object)
				}
				found = append(found, bystander{object.ID().String(), on(in.base), on})
			}
		}
	}
	return found
}

func (in input) sourceOf(c cluster, kustomization manifest.Object) (source manifest.Object, isThisBranch bool) {
	id := fluxapi.Reference(kustomization, fluxapi.SourceGroup, "GitRepository", "spec", "sourceRef")
	for _, object := range slices.Concat(c.applied, build.Objects(c.before)) {
		if object.ID() == id {
			return object, in.mayDeliverThisBranch(object)
		}
	}
	return c.repository(), id == c.source
}

func (in input) mayDeliverThisBranch(source manifest.Object) bool {
	project, _ := in.project.PathIn(source.Text("spec", "url"))
	branch, pinned := fluxapi.Follows(source)
	isThisProject := in.project.Is(project) || strings.EqualFold(project, in.found.Project)
	return fluxapi.IsGitRepository(source) && project != "" && isThisProject && pinned == "" && branch == cmp.Or(in.found.BaseBranch, branch)
}

func (in input) proveBystanders(p *proof.Proof, clusters []cluster, migrated *filetree.Tree) {
	for _, b := range in.bystanders(clusters) {
		p.ClusterUnaffected(b.name, b.before, b.build(migrated))
		for _, ks := range b.before {
			if !ks.Local && in.mayDeliverThisBranch(ks.Repository) {
				p.Skip("%s in %s reads this branch, which its root does not, and was not built.", ks.Name(), b.name)
			}
		}
	}
}
