package agent

import (
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// reportMissed warns of manifests in a glob's folder that no agent reads, since their owner may believe them deployed.
func (o *origin) reportMissed() {
	seen := map[string]bool{}
	for _, a := range o.migrating {
		for _, entry := range a.local {
			for _, glob := range entry.Globs {
				var missed []string
				for _, name := range o.tree.Under(glob.Prefix()) {
					if !seen[name] && o.isMissedManifest(name) {
						missed = append(missed, name)
					}
					seen[name] = true
				}
				if len(missed) > 0 {
					o.reading.Findings.Add(finding.ManifestNotSelected.At(glob.Position, "%s misses %s, which Flux will not deploy either.", glob.Pattern, words.List(missed)))
				}
			}
		}
	}
}

func (o *origin) isMissedManifest(name string) bool {
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))) || o.skips(name) || o.Pinned(name) || o.isInAnyChart(name) ||
		slices.ContainsFunc(o.migrating, func(a *agent) bool { return a.reads(name) }) || filetree.Within(name, o.Layout.WithDefaults().ClustersDir) {
		return false
	}
	file, err := kube.ReadFile(o.tree, name)
	return err == nil && slices.ContainsFunc(file.Objects, func(object manifest.Object) bool { return object.ID().Group != "kustomize.config.k8s.io" })
}
