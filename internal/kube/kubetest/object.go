package kubetest

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Objects decodes a YAML file.
func Objects(t testing.TB, text string) []manifest.Object {
	t.Helper()
	file, err := manifest.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Objects
}

// Object decodes a YAML document.
func Object(t testing.TB, text string) manifest.Object {
	t.Helper()
	return Objects(t, text)[0]
}
