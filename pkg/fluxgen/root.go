package fluxgen

import (
	"path"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// connectRoot makes sure that Flux's root finds an environment's new files.
// A root that scans their folder needs nothing.
func (g *generator) connectRoot(env layout.Environment) {
	var files, dirs []string
	for _, app := range env.Apps {
		files = append(files, app.File)
		if app.Remote == nil {
			dirs = append(dirs, app.Dir)
		}
	}
	if bridge := env.Flux.Bridge; bridge != nil {
		g.Write(path.Join(env.HeldDir, write.KustomizationFile), "held",
			write.Kustomization{Resources: write.Relative(env.HeldDir, dirs)})
		g.Write(path.Join(bridge.Dir, write.KustomizationFile), "bridge", write.Listing{
			ClusterDir: env.Dir, HeldDir: env.HeldDir, Root: regexp.QuoteMeta(bridge.Root),
			Resources: write.Relative(bridge.Dir, slices.Concat(bridge.Resources, files, []string{env.HeldDir})),
		})
		if bridge.Dir != env.Dir {
			g.Write(path.Join(env.Dir, write.KustomizationFile), "way-back", write.Listing{
				ClusterDir: env.Dir, Resources: write.Relative(env.Dir, []string{bridge.Dir}),
			})
		}
	} else if listing := env.Flux.Listing; listing != "" {
		g.Changes.Write(listing, g.EditKustomization(g.tree, listing, func(k value.Map) value.Map {
			return write.Append(k, write.Relative(path.Dir(listing), files), "resources")
		}))
	}
}
