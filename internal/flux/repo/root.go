package repo

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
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
	SyncFile       = "gotk-sync.yaml"
	ComponentsFile = "gotk-components.yaml"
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
	// Source is what it reads, before any patch in its own folder. Version is Flux's, where the repository tells.
	Source  manifest.Object
	Version *fluxapi.Version

	// Packed is the folder that its source holds, if that is an artifact made from less than the whole repository.
	Packed string
	// builtFrom is the folder whose build declares it, if no file does so as it is written.
	builtFrom string
	// operatedControllers stand in for the Deployments that Flux Operator makes, which are not in the repository.
	operatedControllers []manifest.Object
}

// Exists reports whether the repository shows that Flux has been set up.
func (r Root) Exists() bool { return r.SystemDir != "" || r.Instance != nil }

// folder is Dir as a path in the repository.
func (r Root) folder() string { return path.Join(r.Packed, r.Dir) }

// Build returns the root and all that it leads to.
func (r Root) Build(w build.Walker) build.Cluster {
	w.RootSource, w.Packed = r.Source, r.Packed
	return w.Build(r.Kustomization)
}

// Controller returns a controller's Deployment, as far as the repository tells, and the path of its manager container.
// built is the root, and may be nil.
func (r Root) Controller(built *build.Kustomization, name string) (deployment manifest.Object, container []string) {
	objects := r.operatedControllers
	if built != nil && r.Instance == nil {
		objects = built.Objects
	}
	container = []string{"spec", "template", "spec", "containers", "0"}
	for _, object := range objects {
		if object.Is("apps", "Deployment") && object.ID().Name == name {
			deployment = object
		}
	}
	for _, path := range kube.Items(deployment, container[:4]) {
		if deployment.Text(kube.Below(path, "name")...) == "manager" {
			container = path
		}
	}
	return deployment, container
}

// Flags returns the values that a controller has for a flag.
func (r Root) Flags(built *build.Kustomization, controller, flag string) []string {
	var args []string
	deployment, container := r.Controller(built, controller)
	for _, arg := range kube.Items(deployment, kube.Below(container, "args")) {
		args = append(args, deployment.Text(arg...))
	}
	var values []string
	for i, arg := range args {
		if given, ok := strings.CutPrefix(arg, flag+"="); ok && given != "" {
			values = append(values, given)
		} else if arg == flag && i+1 < len(args) {
			values = append(values, args[i+1])
		}
	}
	return values
}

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
		if !tree.IsFile(name) {
			continue
		}
		if path.Base(name) != SyncFile {
			roots = append(roots, renamedRoots(tree, name)...)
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
	operated, err := findOperated(tree)
	return append(roots, operated...), err
}

// renamedRoots finds a root in a flux-system folder whose gotk-sync.yaml has got another name.
func renamedRoots(tree *filetree.Tree, name string) []Root {
	dir := path.Dir(name)
	if path.Base(dir) != fluxapi.System || !kube.IsYAML(name) || path.Base(name) == ComponentsFile ||
		tree.IsFile(path.Join(dir, SyncFile)) {
		return nil
	}
	file, err := kube.ReadFile(tree, name)
	if err != nil {
		return nil // A kustomization.yaml, say. Whatever builds the folder reports a broken file.
	}
	var roots []Root
	for _, object := range file.Objects {
		if fluxapi.IsKustomization(object) && object.ID().Name == fluxapi.System &&
			build.Dir(object.Text("spec", "path")) == path.Dir(dir) &&
			object.Text("spec", "sourceRef", "name") != "" {
			roots = append(roots, bootstrapped(tree, file, object))
		}
	}
	return roots
}

var versionLine = regexp.MustCompile(`(?m)^(?:# Flux Version|    app.kubernetes.io/version): *(\S+)`)

func bootstrapped(tree *filetree.Tree, sync *manifest.File, kustomization manifest.Object) Root {
	root := Root{
		Dir: build.Dir(kustomization.Text("spec", "path")), Kustomization: kustomization,
		SystemDir: path.Dir(sync.Path),
	}
	at := slices.IndexFunc(sync.Objects, func(o manifest.Object) bool { return o.ID().Group == fluxapi.SourceGroup })
	if at >= 0 {
		root.Source = sync.Objects[at]
	}
	root.Version = versionIn(tree, root.SystemDir)
	return root
}

func versionIn(tree *filetree.Tree, systemDir string) *fluxapi.Version {
	components, _ := tree.ReadFile(path.Join(systemDir, ComponentsFile)) // Without it the version is unknown.
	if match := versionLine.FindSubmatch(components); match != nil {
		if version, err := fluxapi.ParseVersion(string(match[1])); err == nil {
			return &version
		}
	}
	return nil
}
