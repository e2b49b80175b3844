package manifest_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/kustomize/api/resource"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// readAsAgent takes the steps of kubectl's resource builder, with the real libraries.
func readAsAgent(data []byte) (value.List, error) {
	objects, err := decodeAll(k8syaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), len(data)+1))
	if _, notJSON := errors.AsType[k8syaml.JSONSyntaxError](err); notJSON {
		// The decoder's own change from JSON to YAML trips on some files, such as one with under four bytes left.
		return decodeAll(k8syaml.NewYAMLToJSONDecoder(bytes.NewReader(data)))
	}
	return objects, err
}

func decodeAll(decoder interface{ Decode(into any) error }) (value.List, error) {
	objects := value.List{}
	var collect func(runtime.Object) error
	collect = func(object runtime.Object) error {
		content := object.(runtime.Unstructured)
		if content.IsList() {
			return content.EachListItem(collect)
		}
		objects = append(objects, content.UnstructuredContent())
		return nil
	}
	for {
		var doc runtime.RawExtension
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(doc.Raw) == 0 {
			continue
		}
		object, _, err := unstructured.UnstructuredJSONScheme.Decode(doc.Raw, nil, nil)
		if err != nil {
			return nil, err
		}
		if err := collect(object); err != nil {
			return nil, err
		}
	}
}

func readAsKustomize(data []byte) (value.List, error) {
	nodes, err := resource.NewFactory(nil).RNodesFromBytes(data)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(nodes)
	if err != nil {
		return nil, err
	}
	objects, err := yamledit.DecodeJSON(text)
	return value.At[value.List](objects), err
}

func requireRead(t *testing.T, reader string, read func([]byte) (value.List, error), data []byte, objects []manifest.Object) {
	t.Helper()
	want := value.List{}
	for _, object := range objects {
		want = append(want, object.Fields)
	}
	// Order means nothing to kustomize, which puts the items of lists last.
	if got, err := read(data); err != nil || !value.Equal(sorted(got), sorted(want)) {
		t.Fatalf("%s reads %q\n  as %#v (error: %v)\nwant %#v", reader, data, got, err, want)
	}
}

func sorted(objects value.List) value.List {
	return slices.SortedFunc(slices.Values(objects), func(x, y value.Value) int {
		textX, _ := json.Marshal(x) // Decoded values always encode.
		textY, _ := json.Marshal(y)
		return bytes.Compare(textX, textY)
	})
}

func requireBothRead(t *testing.T, data []byte, objects []manifest.Object) {
	t.Helper()
	requireRead(t, "the agent", readAsAgent, data, objects)
	requireRead(t, "kustomize", readAsKustomize, data, objects)
}

func parse(t testing.TB, text string) *manifest.File {
	t.Helper()
	file, err := manifest.Parse("app.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}
