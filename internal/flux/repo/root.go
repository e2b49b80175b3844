package repo

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The files that flux bootstrap writes.
const (
	syncFile       = "gotk-sync.yaml"
	componentsFile = "gotk-components.yaml"
)

// Root is the Kustomization from which Flux reads a cluster's folder.
type Root struct {
	// Dir is that folder.
	Dir string
	// Kustomization has no position unless flux bootstrap wrote it.
	Kustomization manifest.Object
	// SystemDir holds gotk-sync.yaml. It is empty unless flux bootstrap wrote the root.
	SystemDir string
	// Instance is the FluxInstance, on a cluster that Flux Operator runs.
	Instance *manifest.Object
	// Branch is what Flux follows, and Version what it is, where the repository tells.
	Branch  string
	Version *fluxapi.Version
}

// Exists reports whether the repository shows that Flux has been set up.
func (r Root) Exists() bool { return r.SystemDir != "" || r.Instance != nil }

// VersionOr returns the given version if there is one, else the root's, else the newest.
func (r Root) VersionOr(given *fluxapi.Version) fluxapi.Version {
	return *cmp.Or(given, r.Version, &fluxapi.Version{})
}

// Owns reports whether a file is the root's own: in flux bootstrap's folder, or its list of resources.
func (r Root) Owns(tree *filetree.Tree, name string) bool {
	if r.SystemDir == "" || !filetree.Within(name, r.SystemDir) && path.Dir(name) != r.Dir {
		return false
	}
	listing, _ := build.KustomizationIn(tree, r.Dir)
	return filetree.Within(name, r.SystemDir) || name == listing
}

// Position is where the root is declared, if it is.
func (r Root) Position() finding.Position {
	if r.Instance != nil {
		return r.Instance.Position
	}
	return r.Kustomization.Position
}

// Planned returns the root that flux bootstrap would write for dir.
func Planned(dir string) Root { return implied(dir, fluxapi.System, fluxapi.System) }

func implied(dir, namespace, name string) Root {
	return Root{Dir: dir, Kustomization: manifest.Object{Fields: value.Map{
		"apiVersion": fluxapi.KustomizeGroup + "/v1",
		"kind":       "Kustomization",
		"metadata":   value.Map{"name": name, "namespace": namespace},
		"spec": value.Map{
			"interval": "10m", "path": write.FluxPath(dir), "prune": true,
			"sourceRef": value.Map{"kind": "GitRepository", "name": name},
		},
	}}}
}

// findRoots returns the roots that gotk-sync.yaml files and FluxInstances declare.
func findRoots(tree *filetree.Tree) ([]Root, error) {
	var roots []Root
	for _, name := range tree.Paths() {
		if path.Base(name) != syncFile || !tree.IsFile(name) {
			continue
		}
		file, err := kube.ReadFile(tree, name)
		if err != nil {
			return nil, fmt.Errorf("%w; fix the file, or run flux bootstrap again", err)
		}
		if at := slices.IndexFunc(file.Objects, fluxapi.IsKustomization); at >= 0 {
			roots = append(roots, bootstrapped(tree, file, file.Objects[at]))
		}
	}
	for _, object := range kube.Search(tree, "FluxInstance") {
		if object.ID().Group == "fluxcd.controlplane.io" && object.Text("spec", "sync", "kind") == "GitRepository" {
			roots = append(roots, operated(object))
		}
	}
	return roots, nil
}

var versionComment = regexp.MustCompile(`(?m)^# Flux Version: *(\S+)`)

func bootstrapped(tree *filetree.Tree, sync *manifest.File, kustomization manifest.Object) Root {
	root := Root{Dir: build.Dir(kustomization.Text("spec", "path")), Kustomization: kustomization, SystemDir: path.Dir(sync.Path)}
	if at := slices.IndexFunc(sync.Objects, fluxapi.IsGitRepository); at >= 0 {
		ref := value.At[value.Map](sync.Objects[at].Fields, "spec", "ref")
		root.Branch = cmp.Or(branchOf(value.At[string](ref, "name")), value.At[string](ref, "branch"))
		if len(ref) == 0 {
			root.Branch = "master"
		}
	}
	components, _ := tree.ReadFile(path.Join(root.SystemDir, componentsFile)) // Without it the version is unknown.
	if match := versionComment.FindSubmatch(components); match != nil {
		root.setVersion(string(match[1]))
	}
	return root
}

func operated(instance manifest.Object) Root {
	namespace := cmp.Or(instance.ID().Namespace, fluxapi.System)
	root := implied(build.Dir(instance.Text("spec", "sync", "path")), namespace, cmp.Or(instance.Text("spec", "sync", "name"), namespace))
	root.Instance, root.Branch = &instance, branchOf(instance.Text("spec", "sync", "ref"))
	root.setVersion(instance.Text("spec", "distribution", "version"))
	return root
}

func branchOf(ref string) string {
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return branch
	}
	return ""
}

func (r *Root) setVersion(text string) {
	if version, err := fluxapi.ParseVersion(text); err == nil {
		r.Version = &version
	}
}
