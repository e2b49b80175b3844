package cutover

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Stray is a manifest that landed in an old folder after the migration was planned. Nothing deploys it.
type Stray struct {
	*manifest.File
	// Home is where it belongs: in an app's folder or, if that is empty, in a new app.
	Home string
	// Successor is the file from which Flux deploys one of its objects already, if there is one.
	Successor string
	// isNameTaken is set when Home has another file of this name.
	isNameTaken bool
}

// FindStrays looks at what a cluster's guards cover.
func FindStrays(repository workspace.Repository, flux *fluxrepo.Repository, cluster fluxrepo.Cluster) []Stray {
	tree := repository.Base().Tree
	isRead := sync.OnceValue(func() func(string) bool { return Readers(tree, repository.Project(), flux) })
	var strays []Stray
	for _, guard := range fluxapi.Guards(tree) {
		if !slices.Contains(guard.Clusters, cluster.Dir) {
			continue
		}
		isNoStray := func(name string) bool { return !guard.Covers(name) || slices.Contains(guard.Left, name) }
		for _, file := range kube.Manifests(tree, ".", isNoStray) {
			if !isRead()(file.Path) &&
				!slices.ContainsFunc(strays, func(other Stray) bool { return other.Path == file.Path }) {
				strays = append(strays, newStray(tree, cluster, file))
			}
		}
	}
	return strays
}

func newStray(tree *filetree.Tree, cluster fluxrepo.Cluster, file *manifest.File) Stray {
	stray := Stray{File: file, Home: homeOf(cluster, file.Path)}
	stray.isNameTaken = tree.IsFile(path.Join(stray.Home, path.Base(file.Path)))
	for ks, built := range cluster.Build().Whole().All().Applied() {
		if ks.Local && slices.ContainsFunc(file.Objects, mayBe(built.ID())) {
			stray.Successor = ks.Locate(built).File
		}
	}
	return stray
}

// mayBe returns a test for the manifest of an object. That may leave the namespace to the old deployer.
func mayBe(id manifest.ID) func(manifest.Object) bool {
	return func(object manifest.Object) bool {
		written := object.ID()
		return written.GroupKind == id.GroupKind && written.Name == id.Name &&
			cmp.Or(written.Namespace, id.Namespace) == id.Namespace
	}
}

// Readers returns a test of whether Flux, an agent or Argo CD reads a file.
func Readers(tree *filetree.Tree, project workspace.Project, flux *fluxrepo.Repository) func(string) bool {
	byFlux := sets.New(lists.FlatMap(flux.Clusters, fluxrepo.Cluster.Files)...)
	others, _ := agent.Readers(tree, project) // A config that cannot be read reads nothing.
	others = append(others, argocd.Readers(tree, project)...)
	return func(name string) bool {
		return byFlux.Has(name) ||
			slices.ContainsFunc(others, func(reader origin.Reader) bool { return reader.Reads(name) })
	}
}

// homeOf finds the app that is named after one of a file's folders, the innermost first.
func homeOf(cluster fluxrepo.Cluster, name string) string {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		for _, ks := range cluster.MigratedApps() {
			if ks.Local && (ks.Dir() == dir || ks.Name() == naming.Label(path.Base(dir))) {
				return ks.Dir()
			}
		}
	}
	return ""
}

// Finding tells where it belongs.
func (s Stray) Finding() finding.Finding {
	found := finding.ManifestStranded.At(s.Objects[0].Position,
		"Nothing deploys %s from this file, which is not in the migration.", s.Objects[0].ID())
	listing := path.Join(s.Home, write.KustomizationFile)
	switch {
	case s.Successor != "":
		return finding.ManifestStranded.At(s.Objects[0].Position,
			"Nothing deploys this file, since Flux reads its objects from %s.", s.Successor).
			WithFix("carry its changes to that file, and delete this one; if a job wrote it, correct the job's path")
	case s.Home == "":
		return found.WithFix(
			"move it to an app, with its namespace written out, and list it in that app's kustomization.yaml")
	case filetree.Within(s.Path, s.Home):
		return found.WithFix("list it in %s, with its namespace written out", listing)
	case s.isNameTaken:
		return found.WithFix("move it to %s under another name, write its namespace out, and list it in %s",
			s.Home, listing)
	default:
		return found.WithFix("run %s, write its namespace out, and list it in %s",
			runbook.Command{"git", "mv", s.Path, s.Home + "/"}, listing)
	}
}

// strayFor returns the manifest of a running object that no Kustomization applies, if one is in the repository.
func (e *Environment) strayFor(id manifest.ID) (Stray, bool) {
	matches := mayBe(id)
	stray, found := lists.Find(e.Strays, func(s Stray) bool { return slices.ContainsFunc(s.Objects, matches) })
	if found {
		return stray, true
	}
	// Where manifests stay in place there is no guard, and a new one lands beside an app's list.
	for _, ks := range e.MigratedApps() {
		if !ks.Local || e.Planned {
			continue
		}
		for _, file := range kube.Manifests(e.Tree(), ks.Dir(), func(name string) bool {
			return slices.Contains(ks.Inputs.All(), name)
		}) {
			if slices.ContainsFunc(file.Objects, matches) {
				return Stray{File: file, Home: ks.Dir()}, true
			}
		}
	}
	return Stray{}, false
}
