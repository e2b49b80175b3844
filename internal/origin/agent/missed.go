package agent

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// reportMissed warns of manifests in a glob's folder that no agent reads, since their owner may believe them deployed.
func (r *reader) reportMissed() {
	seen := sets.Set[string]{}
	for _, a := range r.migrating {
		for _, entry := range a.local {
			for _, glob := range entry.Globs {
				var missed []string
				for _, name := range r.tree.Under(glob.Prefix()) {
					if !seen.Has(name) && r.isMissedManifest(name) {
						missed = append(missed, name)
					}
					seen.Insert(name)
				}
				if len(missed) > 0 {
					r.found.Findings.Add(finding.ManifestNotSelected.At(glob.Position,
						"%s misses %s, which Flux will not deploy either.", glob.Pattern, words.List(missed)))
				}
			}
		}
	}
}

func (r *reader) isMissedManifest(name string) bool {
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))) || r.skips(name) ||
		r.pinned(name) ||
		slices.ContainsFunc(r.migrating, func(a *agent) bool { return a.reads(name) }) ||
		filetree.Within(name, r.Layout.WithDefaults().ClustersDir) {
		return false
	}
	file, err := kube.ReadFile(r.tree, name)
	return err == nil && slices.ContainsFunc(file.Objects, func(object manifest.Object) bool {
		return object.ID().Group != "kustomize.config.k8s.io"
	})
}
