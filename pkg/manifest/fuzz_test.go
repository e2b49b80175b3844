package manifest_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// FuzzRewrite checks that both real parsers read an edited file as the old objects plus exactly the intended change.
func FuzzRewrite(f *testing.F) {
	for i, c := range slices.Concat(namespaceCases(), annotationCases(), dropCases(), dialectCases()) {
		f.Add([]byte(c.in), uint16(i*37), "shop")
	}
	f.Fuzz(checkRewrite)
}

func checkRewrite(t *testing.T, data []byte, choices uint16, text string) {
	file, err := manifest.Parse("app.yaml", data)
	if err != nil {
		return
	}
	requireRead(t, "the agent", readAsAgent, data, file.Objects)
	if file.Portable() {
		requireRead(t, "kustomize", readAsKustomize, data, file.Objects)
		if same, _, err := file.Rewrite(file.Objects); err != nil || !bytes.Equal(same, data) {
			t.Fatalf("with no change, %q became %q (error: %v)", data, same, err)
		}
	}
	objects := edited(file.Objects, choices, string([]rune(text)))
	for _, write := range []func([]manifest.Object) ([]byte, finding.List, error){file.Rewrite, file.Extract} {
		got, _, err := write(objects)
		if err != nil && !beyondKustomize(objects) {
			t.Fatalf("%q: %v", data, err)
		} else if err == nil {
			requireBothRead(t, got, objects)
		}
	}
}

// edited takes four bits of choices for each object.
func edited(objects []manifest.Object, choices uint16, text string) []manifest.Object {
	var kept []manifest.Object
	for i, object := range objects {
		choice := choices >> (i % 4 * 4)
		if choice&1 != 0 {
			object = object.With(text, "metadata", "namespace")
		}
		if choice&2 != 0 {
			object = object.With(text, "metadata", "annotations", "x.io/prune")
		}
		if choice&4 != 0 {
			object = object.Without("metadata", "annotations", "old")
		}
		if choice&15 != 8 {
			kept = append(kept, object)
		}
	}
	return kept
}

// beyondKustomize reports whether kustomize misreads the objects even as plain JSON, so that refusing is right.
func beyondKustomize(objects []manifest.Object) bool {
	return slices.ContainsFunc(objects, func(object manifest.Object) bool {
		text, _ := json.Marshal(object.Fields) // Decoded values always encode.
		read, err := readAsKustomize(text)
		return err != nil || !value.Equal(read, value.List{object.Fields})
	})
}
