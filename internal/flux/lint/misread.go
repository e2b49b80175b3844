package lint

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// misreadFields finds what kustomize would refuse in an app's own kustomization, and Flux drops or converts.
func (l linter) misreadFields(ks *build.Kustomization) {
	if ks.Err != nil {
		return
	}
	listing, isWritten := build.KustomizationIn(ks.Artifact, ks.Dir())
	if !isWritten {
		return
	}
	for _, field := range misreadIn(ks, listing) {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](field.err); ok {
			l.Add(finding.UnknownField.At(field.at, "%s is no text, so Flux converts it, as it does 1.20 to 1.2.",
				mistyped.Field).
				WithFix("put it in quotes").AsWarning())
		} else {
			l.Add(finding.UnknownField.At(field.at, "Flux ignores this, since kustomize has no %s.%s",
				field.unknown(), field.hint()).AsWarning())
		}
	}
}

// misread is a top-level field of a kustomization that kustomize refuses.
type misread struct {
	key string
	at  finding.Position
	err error
}

func misreadIn(ks *build.Kustomization, listing string) []misread {
	var found []misread
	fields, root := decodeListing(ks, listing)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if err := new(types.Kustomization).Unmarshal([]byte(value.JSON(value.Map{key: fields[key]}))); err != nil {
			found = append(found,
				misread{key, ks.At(finding.Position{File: listing, Line: yamledit.Line(root, key)}), err})
		}
	}
	return found
}

// unknown reads: field "patchs". That may be one below the key.
func (m misread) unknown() string {
	_, field, _ := strings.Cut(m.err.Error(), "unknown ")
	return cmp.Or(field, "such field")
}

func (m misread) hint() string {
	var known []string
	for field := range reflect.TypeFor[types.Kustomization]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known = append(known, name)
	}
	if slices.Contains(known, m.key) {
		return ""
	}
	return words.DidYouMean(m.key, known)
}

// lostDocuments finds a file in UTF-16, as PowerShell's > writes it, of which kustomize reads only the first document.
func (l linter) lostDocuments(ks *build.Kustomization) {
	if ks.Err != nil {
		return
	}
	for _, name := range slices.Concat(ks.Inputs.Resources, ks.Inputs.Others) {
		data, _ := ks.Artifact.View(name) // The build tells of one that cannot be read.
		if !yamledit.IsUTF16(data) {
			continue
		}
		if objects, _ := manifest.ParseEach(name, yamledit.AsUTF8(data)); len(objects) > 1 {
			l.Add(finding.FileInUTF16.At(ks.At(objects[1].Position),
				"This file is in UTF-16, so %s applies only its first document, and not %s.",
				ks.Name(), objects[1].ID()))
		}
	}
}
