package fluxgen

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// patches writes JSON patches, since a strategic merge cannot change a namespace.
func (g *generator) patches(planned []layout.Patch) yamledit.List {
	var patches yamledit.List
	for _, p := range planned {
		operations := write.Operations(p.From.Fields, p.To.Fields, yamledit.Compare(p.From.Fields, p.To.Fields))
		patch, err := write.Patch(write.Target(p.From.ID(), p.Ambiguous), operations)
		g.Fail(err)
		patches = append(patches, patch)
	}
	return patches
}
