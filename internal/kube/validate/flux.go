package validate

import (
	_ "embed" // for go:embed
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// fluxSchemas is a list of Flux's CRDs, without their descriptions. A cluster test generates it from Flux's API types.
//
//go:embed flux-crds.json
var fluxSchemas []byte

//nolint:gochecknoglobals // It is decoded once, and never changes.
var fluxCRDs = sync.OnceValue(func() map[string]manifest.Object {
	list, _ := yamledit.DecodeJSON(fluxSchemas) // Every test of a Flux object would show a failure.
	crds := map[string]manifest.Object{}
	for _, item := range value.At[value.List](list) {
		crd := manifest.Object{Fields: value.At[value.Map](item)}
		for _, version := range value.At[value.List](item, "spec", "versions") {
			crds[crd.Text("spec", "group")+"/"+value.At[string](version, "name")+" "+crd.Text("spec", "names",
				"kind")] = crd
		}
	}
	return crds
})
