package build

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Secrets finds the Secrets among all that the Kustomizations build.
func (l List) Secrets() secret.Built {
	secrets := secret.NewBuilt(lists.Map(l.Objects(), func(object manifest.Object) value.Map { return object.Fields }))
	for _, ks := range l {
		if ks.Err != nil {
			secrets.AddUnbuilt(ks.Definition.Fields)
		}
	}
	return secrets
}

// WithoutSecrets returns one of the Kustomization's objects as it may be shown.
func (ks *Kustomization) WithoutSecrets(secrets secret.Built, object manifest.Object) value.Map {
	written, _ := ks.AsWritten(object)
	return secrets.Hide(object.Fields, written.Fields)
}
