package migration

import (
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// neededFiles lists what Flux must see of the migrated branch for one cluster.
func neededFiles(plan layout.Plan, env layout.Environment, c *cluster) []string {
	var needed []string
	var addFolder func(layout.Folder)
	addFolder = func(folder layout.Folder) {
		needed = append(needed, path.Join(folder.Dir, write.KustomizationFile))
		needed = append(needed, folder.Resources...)
		if folder.ConfigMap != nil {
			needed = append(needed, slices.Sorted(maps.Values(folder.ConfigMap.Files))...)
		}
		for _, base := range plan.Bases {
			if slices.Contains(folder.Resources, base.Dir) {
				addFolder(base)
			}
		}
	}
	for _, app := range env.Apps {
		needed = append(needed, app.File)
		if app.Remote == nil {
			addFolder(app.Folder)
		}
	}
	for _, release := range c.releases {
		needed = append(needed, release.Chart.LocalFiles()...)
	}
	return needed
}

// hiddenFrom returns the needed files that a source leaves out.
func hiddenFrom(source manifest.Object, needed []string, tree *filetree.Tree) ([]string, error) {
	// The rules are the costly part, so they are tried on these files alone.
	isNeeded := sets.Set[string]{}
	for _, name := range needed {
		isNeeded.Insert(name)
	}
	artifact, err := build.ArtifactFrom(tree.Filter(func(name string, _ filetree.Entry) bool {
		return isNeeded.Has(name) || path.Base(name) == ".sourceignore"
	}), source)
	if err != nil {
		return nil, err
	}
	return lists.Reject(needed, func(name string) bool { return artifact.IsFile(name) || tree.IsDir(name) }), nil
}

// unhide adds exceptions to the .sourceignore files that would hide new files: for a new folder of which
// they hide all, and else for each file. A file that is hidden where it stands today stays the user's to decide.
func (a *attempt) unhide(w *write.Writer, needed []string, tree *filetree.Tree) {
	hidden, err := hiddenFrom(manifest.Object{}, needed, tree)
	w.Fail(err)
	isHidden, hasVisible := sets.Set[string]{}, sets.Set[string]{}
	for _, name := range hidden {
		isHidden.Insert(name)
	}
	for _, name := range needed {
		for dir := name; !isHidden.Has(name) && !tree.IsDir(name) && dir != "."; dir = path.Dir(dir) {
			hasVisible.Insert(dir)
		}
	}
	exceptions := map[string][]string{}
	for _, name := range hidden {
		rule, byRule := build.IgnoredBy(tree, name)
		if !byRule || a.base.IsFile(name) {
			continue
		}
		home, shown := path.Dir(rule.File), name
		for dir := path.Dir(name); !a.base.IsDir(dir) && !hasVisible.Has(dir) && dir != "."; dir = path.Dir(dir) {
			shown = dir
		}
		exception := "!/" + globs.Escape(filetree.Rel(home, shown))
		exceptions[rule.File] = lists.AppendNew(exceptions[rule.File], exception)
	}
	for name, lines := range exceptions {
		text, err := tree.ReadFile(name)
		w.Fail(err)
		slices.Sort(lines)
		w.Changes.Write(name, yamledit.AppendLines(text, lines))
		w.Findings.Add(finding.PathUpdated.At(finding.Position{File: name},
			"These rules would hide new files from Flux, so they get an exception: %s.", words.List(lines)))
	}
}

// hiddenFiles blocks on the needed files that the root's source leaves out.
func (c *cluster) hiddenFiles(needed []string, tree *filetree.Tree) (finding.List, error) {
	source := c.repository()
	hidden, err := hiddenFrom(source, needed, tree)
	if len(hidden) == 0 {
		return nil, err
	}
	first, all := hidden[0], words.List(hidden)
	const orFolders = ", or choose other folders with --layout, --apps-dir and --infrastructure-dir"
	var found finding.Finding
	switch rule, byRule := build.IgnoredBy(tree, first); {
	case !build.IsCheckedOut(source, first):
		found = finding.SourceIgnored.At(c.locateSource("spec", "sparseCheckout"),
			"Flux checks out only some folders, so it would not see %s.", all).
			WithFix("add %s to sparseCheckout and let Flux apply that first"+orFolders,
				strings.Join(topFolders(hidden), ", "))
	case byRule:
		found = finding.SourceIgnored.At(rule, "Flux would not see %s. This rule hides the first of them.", all).
			WithFix("remove or narrow the rule" + orFolders)
	case source.Text("spec", "ignore") != "":
		found = finding.SourceIgnored.At(c.locateSource("spec", "ignore"),
			"The ignore rules of Flux's GitRepository hide %s.", all).
			WithFix("narrow the rules and let Flux apply that first" + orFolders)
	default:
		found = finding.SourceIgnored.At(finding.Position{File: first},
			"Flux leaves out files with such names by default, so it would not see %s.", all).
			WithFix("rename the file, or commit a .sourceignore with any rule, which turns the defaults off")
	}
	return finding.List{found}, nil
}

func topFolders(names []string) []string {
	var folders []string
	for _, name := range names {
		folder, _, _ := strings.Cut(name, "/")
		folders = append(folders, folder)
	}
	return lists.SortedSet(folders)
}
