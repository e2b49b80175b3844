package lint

import (
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// TooNew finds the fields that a migration writes for a newer Flux than the cluster has, as when an older one was installed afterwards.
func TooNew(cluster fluxrepo.Cluster, given *fluxapi.Version) finding.List {
	version := cluster.Root.VersionOr(given)
	var findings finding.List
	for _, ks := range cluster.Kustomizations() {
		for _, field := range []struct {
			name  string
			since int
		}{{"deletionPolicy", fluxapi.OrphanSince}, {"ignore", fluxapi.IgnoreSince}} {
			if !version.AtLeast(field.since) && value.Get(ks.Definition.Fields, "spec", field.name) != nil {
				findings.Add(finding.ApplyRejected.At(ks.Position("spec", field.name),
					"%s has spec.%s, which Flux %s lacks, so the server refuses it.", ks.Name(), field.name, version).
					WithFix("upgrade Flux to 2.%d or later", field.since))
			}
		}
	}
	return findings
}
