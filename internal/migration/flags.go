package migration

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// flags spells the options that differ from their defaults, so that a runbook's command plans the same migration.
func (in input) flags() []string {
	o := in.Options
	var flags []string
	add := func(name, usual string, values ...string) {
		for _, value := range values {
			if value != usual {
				flags = append(flags, "--"+name+"="+value)
			}
		}
	}
	add("from", string(origin.GitLabAgent), string(in.found.Kind))
	add("applications", "", o.Applications)
	add("agent", "", o.Agents...)
	add("exclude", "", o.Exclude...)
	for _, app := range o.Apps {
		add("app", "", app.Name+"="+app.Glob)
	}
	for _, code := range o.Allow {
		add("allow", "", string(code))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Environments)) {
		add("env", "", cmp.Or(name, in.found.Deployments[0].Name)+"="+o.Environments[name])
	}
	given, usual := o.Layout.WithDefaults(), layout.Options{}.WithDefaults()
	add("clusters-dir", usual.ClustersDir, given.ClustersDir)
	add("apps-dir", usual.AppsDir, given.AppsDir)
	add("infrastructure-dir", usual.InfrastructureDir, given.InfrastructureDir)
	if o.Layout.InPlace {
		add("layout", "", "in-place")
	}
	if o.FluxVersion != nil {
		add("flux-version", "", o.FluxVersion.Release())
	}
	add("sops-secret", "", o.SOPSSecret)
	add("config-from", "", o.ConfigFrom)
	add("no-prune-protection", "false", strconv.FormatBool(o.NoPruneProtection))
	add("drift-correction", "false", strconv.FormatBool(o.Helm.DriftCorrection))
	add("values-layers", "false", strconv.FormatBool(o.Helm.ValuesLayers))
	return flags
}
