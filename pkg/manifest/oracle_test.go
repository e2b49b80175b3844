package manifest_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"sigs.k8s.io/kustomize/api/resource"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func readAsAgent(data []byte) (value.List, error) {
	objects, err := kube.DecodeAsKubectl(data)
	read := value.List{}
	for _, object := range objects {
		read = append(read, object.Fields)
	}
	return read, err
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
