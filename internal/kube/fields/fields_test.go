package fields_test

import (
	"testing"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func decode(t *testing.T, text string) value.Value {
	t.Helper()
	decoded, _, err := yamledit.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func named(name string) *fieldpath.PathElement {
	return &fieldpath.MakePathOrDie(fieldpath.KeyByFields("name", name))[0]
}

func TestPut(t *testing.T) {
	t.Parallel()
	const live = "{env: [{name: A, value: a}, {name: B, value: b}, {name: C, value: c}], ports: [{port: 80, protocol: TCP, name: web}]}"
	port := fieldpath.KeyByFields("port", 80, "protocol", "TCP")
	for name, test := range map[string]struct {
		written string
		path    fieldpath.Path
		want    string
	}{
		"an item goes where the cluster has it": {"{env: [{name: A}, {name: C}]}", fieldpath.MakePathOrDie("env", *named("B")), "{env: [{name: A}, {name: B, value: b}, {name: C}]}"},
		"the first item":                        {"{env: [{name: C}]}", fieldpath.MakePathOrDie("env", *named("A")), "{env: [{name: A, value: a}, {name: C}]}"},
		"a field of an item that is missing":    {"{}", fieldpath.MakePathOrDie("env", *named("C"), "value"), "{env: [{name: C, value: c}]}"},
		"a port without its protocol":           {"{ports: [{port: 80}]}", fieldpath.MakePathOrDie("ports", port, "name"), "{ports: [{port: 80, name: web}]}"},
		"what the cluster lacks is taken out":   {"{env: [{name: A}, {name: Z}]}", fieldpath.MakePathOrDie("env", *named("Z")), "{env: [{name: A}]}"},
	} {
		got := fields.Put(decode(t, test.written), decode(t, live), test.path, fields.ValueAt(decode(t, live), test.path))
		if !value.Equal(got, decode(t, test.want)) {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}

func TestSelectors(t *testing.T) {
	t.Parallel()
	id := manifest.ID{GroupKind: manifest.GroupKind{Group: "apps", Kind: "Deployment"}, Namespace: "shop", Name: "web"}
	field := fields.Field{
		Path: fieldpath.MakePathOrDie("spec", "containers", *named("a:b"), "args"), Steps: []string{"spec", "containers", "0", "args"}, Live: "set",
	}
	for text, want := range map[string]bool{
		"*": true, "deployment/web": true, "Deployment/shop/*:spec": true, "*:*args": true, "*:spec.containers[0].args": true,
		fields.SelectorOf(id, field): true, `*:spec.containers[name="a:b"]`: true,
		"Deployment/site/web": false, "Deployment/we": false, "*:spe": false, "*:spec.containers[1]": false, "Service/*": false,
	} {
		selector, err := fields.ParseSelector(text)
		if err != nil || selector.Picks(id, field) != want {
			t.Errorf("%s: want %t, got the opposite or %v", text, want, err)
		}
	}
	for _, text := range []string{"", "web", "spec.replicas", "a/b/c/d"} {
		if _, err := fields.ParseSelector(text); err == nil {
			t.Errorf("%q is taken for a selector", text)
		}
	}
}
