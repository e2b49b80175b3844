package render

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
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

func (s *Source) readKustomization() {
	defer s.reportManagedBy()
	tree, err := s.withOverrides()
	var objects []manifest.Object
	var inputs build.Inputs
	if err == nil {
		objects, inputs, err = build.Folder(tree, s.Dir)
	}
	if errors.Is(err, build.ErrOffline) || errors.Is(err, build.ErrHelmCharts) {
		s.readInPart(tree, err)
		return
	}
	s.take(objects, inputs, origin.Built)
	if err == nil && len(objects) == 0 {
		err = refusedAsEmpty(tree, s.Dir)
	}
	if err != nil {
		s.refuseBuild(err)
		return
	}
	if s.Remote == nil && s.ownKustomization().Kind == types.ComponentKind {
		s.Refuse("path", "has a Component for its source, which no kustomization can list as a resource.")
		return
	}
	overrides, isSame := s.layer(objects)
	if !isSame {
		s.app.refuseUnless("move them into the kustomization", s.field("kustomize"),
			"has overrides that replace or come before settings of its kustomization, "+
				"which a layer above that cannot do.")
	}
	if slices.ContainsFunc(s.Objects, kube.IsArgoDeployer) {
		overrides = withoutDeployers(overrides)
	}
	s.addBuild(s.Dir, s.Objects, overrides)
}

func (s *Source) reportManagedBy() {
	if s.asksForManagedBy() &&
		slices.ContainsFunc(s.Objects, func(object manifest.Object) bool { return !kube.IsArgoDeployer(object) }) {
		s.app.refuseUnless("remove managedByLabel from the kustomization, and let Argo CD sync", s.field("path"),
			"labels its objects with the version of Argo CD's kustomize, which Flux cannot do.")
	}
}

func (s *Source) refuseBuild(err error) {
	s.app.Findings.Add(finding.BuildFailed.At(s.Locate("path"), "The kustomization of %s does not build: %v.",
		s.app.Name(), err).
		WithFix("fix it, or set the app aside with --exclude %s", s.app.Name()))
}

// readInPart handles a kustomization with a base on another server, or with helmCharts.
func (s *Source) readInPart(tree *filetree.Tree, cause error) {
	objects, part, err := buildInPart(tree, s.Dir)
	failure, _ := errors.AsType[*build.Error](cause) // It comes from build.Run.
	switch {
	case len(part.withCharts) > 0:
		s.take(objects, part.Inputs, origin.Built)
		if errors.Is(err, build.ErrMissing) {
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
			s.app.NeedsCluster(s.field("path"),
				"lists Applications, and does not build without its base on another server.")
		}
		s.leaveUnread("a base on another server, in " + s.Label() + failure.String())
	}
}

func (s *Source) hasDeployers(name string) bool {
	return slices.ContainsFunc(kube.Readable(s.Tree, name).Objects, kube.IsArgoDeployer)
}

// take keeps the objects of a build, each at the place where it is written, so that findings point there.
func (s *Source) take(objects []manifest.Object, inputs build.Inputs, use origin.Use) {
	s.reads(inputs.All()...)
	s.Use = use
	for _, name := range inputs.Resources {
		s.Selected[name] = true
	}
	built := &build.Kustomization{Artifact: s.Tree, Inputs: inputs}
	for _, object := range objects {
		placed, isWritten := built.AsWritten(object)
		placed.File = s.Label() + placed.File
		if !isWritten {
			placed = manifest.Object{Position: s.app.Position}
		}
		placed.Fields = object.Fields
		s.Objects = append(s.Objects, placed)
	}
}

// addBuild gives the planner a build, as one file that it cannot edit.
func (s *Source) addBuild(dir string, objects []manifest.Object, overrides value.Map) {
	var documents [][]byte
	var err error
	objects = lists.Reject(objects, kube.IsArgoDeployer)
	for _, object := range objects {
		text, encodeErr := yamledit.Encode(object.Fields)
		documents = append(documents, text)
		err = cmp.Or(err, encodeErr)
	}
	file, parseErr := manifest.Parse(dir, bytes.Join(documents, []byte("---\n")))
	if err = cmp.Or(err, parseErr); err != nil {
		s.Refuse("path", "builds an object that cannot be applied: %v.", err)
		return
	}
	built := origin.GeneratedFile(file, s.app.Position)
	s.Files = append(s.Files,
		layout.File{Content: file, Objects: built.Objects, Root: dir, Built: true, Overrides: overrides})
}

func withPatch(fields, target value.Map, patch value.Value) value.Map {
	item, _ := write.Patch(target, patch) // Ours encode.
	return write.Append(fields, []value.Map{item}, "patches")
}

// withoutDeployers keeps Flux from applying a parent's Applications, which would start them again.
func withoutDeployers(overrides value.Map) value.Map {
	return withPatch(overrides,
		value.Map{"group": regexp.QuoteMeta(kube.ArgoGroup), "kind": "Application|ApplicationSet"}, value.Map{
			"$patch": "delete", "apiVersion": kube.ArgoGroup + "/v1alpha1", "kind": "Application",
			"metadata": value.Map{"name": "any"},
		})
}

// refusedAsEmpty is kustomize's error for a kustomization that sets no field. Flux builds one, and Argo CD does not.
func refusedAsEmpty(tree *filetree.Tree, dir string) error {
	name, isWritten := build.KustomizationIn(tree, dir)
	k, err := build.ReadKustomization(tree, name)
	k.ConfigMapGenerator, k.SecretGenerator = slices.Clone(k.ConfigMapGenerator), slices.Clone(k.SecretGenerator)
	k.FixKustomization() // As kustomize does first, which drops an empty list of a deprecated field.
	if isWritten && err == nil && k.CheckEmpty() != nil {
		return &build.Error{
			Position: finding.Position{File: name, Line: 1}, Reason: "it is empty, which kustomize refuses",
		}
	}
	return nil
}
