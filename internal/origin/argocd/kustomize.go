package argocd

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (s *source) readKustomization() {
	defer s.reportManagedBy()
	tree, err := s.withOverrides()
	var objects []manifest.Object
	var inputs build.Inputs
	if err == nil {
		objects, inputs, err = build.Folder(tree, s.dir)
	}
	if errors.Is(err, build.ErrOffline) || errors.Is(err, build.ErrHelmCharts) {
		s.readInPart(tree, err)
		return
	}
	s.take(objects, inputs, origin.Built)
	if err == nil && len(objects) == 0 {
		err = refusedAsEmpty(tree, s.dir)
	}
	if err != nil {
		s.refuseBuild(err)
		return
	}
	if s.remote == nil && s.ownKustomization().Kind == types.ComponentKind {
		s.refuse("path", "has a Component for its source, which no kustomization can list as a resource.")
		return
	}
	overrides, isSame := s.layer(objects)
	if !isSame {
		s.app.findings.Add(s.app.blocker(s.field("kustomize"), "has overrides that replace or come before settings of its kustomization, "+
			"which a layer above that cannot do.").WithFix("move them into the kustomization; or set it aside with --exclude %s", s.app.name()))
	}
	if slices.ContainsFunc(s.objects, kube.IsArgoDeployer) {
		overrides = withoutDeployers(overrides)
	}
	s.addBuild(s.dir, s.objects, overrides)
}

func (s *source) reportManagedBy() {
	if s.asksForManagedBy() && slices.ContainsFunc(s.objects, func(object manifest.Object) bool { return !kube.IsArgoDeployer(object) }) {
		s.app.findings.Add(s.app.blocker(s.field("path"), "labels its objects with the version of Argo CD's kustomize, which Flux cannot do.").
			WithFix("remove managedByLabel from the kustomization, and let Argo CD sync; or set it aside with --exclude %s", s.app.name()))
	}
}

func (s *source) refuseBuild(err error) {
	s.app.findings.Add(finding.BuildFailed.At(s.locate("path"), "The kustomization of %s does not build: %v.", s.app.name(), err).
		WithFix("fix it, or set the app aside with --exclude %s", s.app.name()))
}

// readInPart handles a kustomization with a base on another server, or with helmCharts.
func (s *source) readInPart(tree *filetree.Tree, cause error) {
	objects, part, err := buildWhatIsHere(tree, s.dir)
	failure, _ := errors.AsType[*build.Error](cause) // It comes from build.Run.
	switch {
	case len(part.withCharts) > 0:
		if s.take(objects, part.Inputs, origin.Built); err != nil && errors.Is(err, build.ErrMissing) {
			s.refuseBuild(err)
		} else {
			s.readHelmCharts(part)
		}
	case errors.Is(err, build.ErrMissing):
		s.take(nil, part.Inputs, origin.PartlyBuilt)
		s.refuseBuild(err)
	default:
		s.take(objects, part.Inputs, origin.PartlyBuilt)
		if err != nil && slices.ContainsFunc(part.Resources, s.hasDeployers) {
			s.app.needsCluster(s.field("path"), "lists Applications, and does not build without its base on another server.")
		}
		s.leaveUnread("a base on another server, in " + s.label() + failure.String())
	}
}

func (s *source) hasDeployers(name string) bool {
	return slices.ContainsFunc(kube.Readable(s.tree, name).Objects, kube.IsArgoDeployer)
}

// take keeps the objects of a build, each at the place where it is written, so that findings point there.
func (s *source) take(objects []manifest.Object, inputs build.Inputs, use origin.Use) {
	s.reads(inputs.All()...)
	s.use = use
	for _, name := range inputs.Resources {
		s.selection[name] = deployed
	}
	built := &build.Kustomization{Artifact: s.tree, Inputs: inputs}
	for _, object := range objects {
		placed, isWritten := built.AsWritten(object)
		if placed.File = s.label() + placed.File; !isWritten {
			placed = manifest.Object{Position: s.app.Position}
		}
		placed.Fields = object.Fields
		s.objects = append(s.objects, placed)
	}
}

// addBuild gives the planner a build, as one file that it cannot edit.
func (s *source) addBuild(dir string, objects []manifest.Object, overrides value.Map) {
	var documents [][]byte
	var err error
	objects = slices.DeleteFunc(slices.Clone(objects), kube.IsArgoDeployer)
	for _, object := range objects {
		text, encodeErr := yamledit.Encode(object.Fields)
		documents, err = append(documents, text), cmp.Or(err, encodeErr)
	}
	file, parseErr := manifest.Parse(dir, bytes.Join(documents, []byte("---\n")))
	if err = cmp.Or(err, parseErr); err != nil {
		s.refuse("path", "builds an object that cannot be applied: %v.", err)
		return
	}
	built := origin.GeneratedFile(file, s.app.Position)
	s.files = append(s.files, layout.File{Content: file, Objects: built.Objects, Root: dir, Built: true, Overrides: overrides})
}

func withPatch(fields, target value.Map, patch value.Value) value.Map {
	item, _ := write.Patch(target, patch) // Ours encode.
	return write.Append(fields, []value.Map{item}, "patches")
}

// withoutDeployers keeps Flux from applying a parent's Applications, which would start them again.
func withoutDeployers(overrides value.Map) value.Map {
	return withPatch(overrides, value.Map{"group": regexp.QuoteMeta(kube.ArgoGroup), "kind": "Application|ApplicationSet"}, value.Map{
		"$patch": "delete", "apiVersion": kube.ArgoGroup + "/v1alpha1", "kind": "Application", "metadata": value.Map{"name": "any"},
	})
}

// refusedAsEmpty is kustomize's error for a kustomization that sets no field. Flux builds one, and Argo CD does not.
func refusedAsEmpty(tree *filetree.Tree, dir string) error {
	name, isWritten := build.KustomizationIn(tree, dir)
	k, err := build.ReadKustomization(tree, name)
	k.FixKustomization() // As kustomize does first, which drops an empty list of a deprecated field.
	if isWritten && err == nil && k.CheckEmpty() != nil {
		return &build.Error{Position: finding.Position{File: name, Line: 1}, Reason: "it is empty, which kustomize refuses"}
	}
	return nil
}
