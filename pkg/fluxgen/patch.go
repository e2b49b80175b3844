package fluxgen

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// patches writes JSON patches, since a strategic merge cannot change a namespace.
func (g *generator) patches(planned []layout.Patch) value.List {
	var patches value.List
	for _, p := range planned {
		operations := write.Operations(p.From.Fields, p.To.Fields, value.Compare(p.From.Fields, p.To.Fields))
		patch, err := write.Patch(write.Target(p.From.ID(), p.Ambiguous), operations)
		g.Fail(err)
		patches = append(patches, patch)
	}
	return patches
}
