package argocd

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (a *application) readKustomization() {
	at := []string{"source", "kustomize"}
	a.reportOtherKeys(value.At[value.Map](a.source, "kustomize"), at,
		"namePrefix nameSuffix namespace commonLabels commonAnnotations images replicas patches", a.refuseKey)
	overrides := a.overrides()
	if a.remote != nil && len(overrides) > 0 {
		a.refuse(at, "overrides a kustomization in another project or ref.")
	}
	objects, inputs, err := a.build(a.tree)
	a.reads(inputs.All()...)
	a.use = origin.Built
	for _, name := range inputs.Resources {
		a.selection[name] = deployed
	}
	if err != nil {
		a.findings.Add(finding.BuildFailed.At(a.Locate("spec", "source", "path"),
			"The kustomization of %s does not build: %v.", a.ID().Name, err).
			WithFix("fix it, or set the app aside with --exclude %s", a.ID().Name))
		return
	}
	// The planner takes a build as one file that it cannot edit.
	var documents [][]byte
	for _, object := range objects {
		text, encodeErr := yamledit.Encode(object.Fields)
		documents, err = append(documents, text), cmp.Or(err, encodeErr)
	}
	file, parseErr := manifest.Parse(a.dir, bytes.Join(documents, []byte("---\n")))
	if err = cmp.Or(err, parseErr); err != nil {
		a.refuse([]string{"source", "path"}, "builds an object that cannot be applied: %v.", err)
		return
	}
	a.built = &build.Kustomization{Artifact: a.tree, Inputs: inputs}
	built := origin.GeneratedFile(file, a.Position)
	a.files = []layout.File{{Content: file, Objects: built.Objects, Root: a.dir, Built: true, Overrides: overrides}}
}

// overrides returns spec.source.kustomize as the fields of a kustomization.
func (a *application) overrides() value.Map {
	given, fields := value.At[value.Map](a.source, "kustomize"), value.Map{}
	for _, key := range []string{"namePrefix", "nameSuffix", "namespace", "commonAnnotations", "patches"} {
		if given[key] != nil {
			fields[key] = given[key]
		}
	}
	if labels := given["commonLabels"]; labels != nil {
		// These reach selectors, which Flux's own commonMetadata does not.
		fields["labels"] = value.List{value.Map{"pairs": labels, "includeSelectors": true}}
	}
	for _, image := range value.At[value.List](given, "images") {
		fields = write.Append(fields, []value.Map{imageOverride(value.At[string](image))}, "images")
	}
	for _, replicas := range value.At[value.List](given, "replicas") {
		count, _ := strconv.ParseInt(fmt.Sprint(value.Get(replicas, "count")), 10, 64) // Argo CD refuses what is no number.
		fields = write.Append(fields, []value.Map{{"name": value.At[string](replicas, "name"), "count": count}}, "replicas")
	}
	return fields
}

// imageOverride reads [OLD=]NEW[:TAG][@DIGEST].
func imageOverride(text string) value.Map {
	old, reference, renamed := strings.Cut(text, "=")
	if !renamed {
		reference = old
	}
	to := kube.ParseImage(reference)
	if !renamed {
		old = to.Name
	}
	return to.Override(old)
}

// build runs kustomize as Argo CD does, which writes the overrides into the source's own kustomization first.
func (a *application) build(tree *filetree.Tree) ([]manifest.Object, build.Inputs, error) {
	listing, ok := build.KustomizationIn(tree, a.dir)
	if !ok {
		return nil, build.Inputs{}, fmt.Errorf("%s has no kustomization.yaml", a.dir)
	}
	if overrides := a.overrides(); len(overrides) > 0 {
		w := write.NewWriter()
		w.Changes.Write(listing, w.EditKustomization(tree, listing, func(k value.Map) value.Map {
			for key, val := range overrides {
				k = value.With(k, override(k[key], val), key)
			}
			return k
		}))
		var err error
		if tree, err = w.Apply(tree); err != nil {
			return nil, build.Inputs{}, err
		}
	}
	return build.Run(tree, kustomizev1.KustomizationSpec{Path: a.dir})
}

// override does what kustomize edit does: lists and maps grow, and an item replaces one of its name.
func override(old, val value.Value) value.Value {
	switch val := val.(type) {
	case value.Map:
		return helm.Merge(value.At[value.Map](old), val)
	case value.List:
		return append(slices.DeleteFunc(slices.Clone(value.At[value.List](old)), func(item value.Value) bool {
			name := value.At[string](item, "name")
			return name != "" && slices.ContainsFunc(val, func(other value.Value) bool { return value.At[string](other, "name") == name })
		}), val...)
	default:
		return val
	}
}
