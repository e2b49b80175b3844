package migrate

import (
	"maps"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/mention"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func (m *migration) checkExcludes() {
	for _, glob := range m.Exclude {
		only := Options{Exclude: []string{glob}}
		if !slices.ContainsFunc(m.base.Paths(), only.Excludes) && !slices.ContainsFunc(m.Reading.Excluded, only.Excludes) {
			m.findings.Add(finding.ExcludeUnused.At(finding.Position{}, "--exclude %s matches nothing.", glob))
		}
	}
}

func (m *migration) reportMentions(plan layout.Plan) {
	search := mention.Search{Tree: m.base, Moves: map[string]string{}, Manifests: map[string]bool{}}
	removed := map[string]bool{}
	for _, name := range plan.Removed {
		removed[name] = true
	}
	for _, placed := range plan.Files {
		if search.Manifests[placed.From] = true; removed[placed.From] && !placed.Offcut {
			search.Moves[placed.From] = placed.To
		}
	}
	search.Skip = func(name string) bool {
		return filetree.Within(name, ".gitlab/agents") || slices.ContainsFunc(m.Roots, func(root fluxrepo.Root) bool { return root.Owns(m.base, name) })
	}
	if len(search.Moves) > 0 {
		m.findings.Add(mention.Find(search)...)
	}
}

// checkIgnored blocks on files that Flux would never see.
func (m *migration) checkIgnored(plan layout.Plan) error {
	artifact, err := build.Artifact(m.Tree, "")
	if err != nil {
		return err
	}
	var needed []string
	addFolder := func(folder layout.Folder) {
		needed = append(append(needed, path.Join(folder.Dir, write.KustomizationFile)), folder.Resources...)
		if folder.ConfigMap != nil {
			needed = append(needed, slices.Sorted(maps.Values(folder.ConfigMap.Files))...)
		}
	}
	for _, base := range plan.Bases {
		addFolder(base)
	}
	for _, env := range plan.Environments {
		for _, app := range env.Apps {
			if needed = append(needed, app.File); app.Remote == nil {
				addFolder(app.Folder)
			}
		}
	}
	for _, c := range m.Clusters {
		for _, release := range c.Releases {
			needed = append(needed, release.Chart.LocalFiles()...)
		}
	}
	hidden := slices.DeleteFunc(needed, func(name string) bool { return artifact.IsFile(name) || m.Tree.IsDir(name) })
	if len(hidden) == 0 {
		return nil
	}
	if rule, ok := build.IgnoredBy(m.Tree, hidden[0]); ok {
		m.findings.Add(finding.SourceIgnored.At(rule, "Flux would not see %s. This rule hides the first of them.", words.List(hidden)).
			WithFix("remove or narrow the rule, or choose other folders with --layout, --apps-dir and --infrastructure-dir"))
	} else {
		m.findings.Add(finding.SourceIgnored.At(finding.Position{File: hidden[0]}, "Flux leaves out files with such names by default, so it would not see %s.", words.List(hidden)).
			WithFix("rename the file, or commit a .sourceignore with any rule, which turns the defaults off"))
	}
	return nil
}
