package lint

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// secretsOf finds the Secrets among all that some Kustomizations build.
func secretsOf(kustomizations []*build.Kustomization) secret.Built {
	var objects []value.Map
	for _, object := range build.Objects(kustomizations) {
		objects = append(objects, object.Fields)
	}
	secrets := secret.NewBuilt(objects)
	for _, ks := range kustomizations {
		if ks.Err != nil {
			secrets.AddUnbuilt(ks.Definition.Fields)
		}
	}
	return secrets
}

// withoutSecrets returns one of a Kustomization's objects as it may be shown.
func withoutSecrets(secrets secret.Built, ks *build.Kustomization, object manifest.Object) value.Map {
	written, _ := ks.AsWritten(object)
	return secrets.Hide(object.Fields, written.Fields)
}

// fieldName is the name of a changed field, unless that is a Secret's key which may hold a value.
func fieldName(d value.Difference, old, now manifest.Object) string {
	holder := now
	if d.B == nil {
		holder = old
	}
	if shown := secret.FieldPath(holder.Fields, d.Path); !slices.Equal(shown, d.Path) {
		return strings.Join(shown, ".")
	}
	return d.Field
}
