package migration

import (
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// App is a name that the user chose for the app of the files that a glob matches.
type App struct{ Name, Glob string }

// Apps are the values of --app. The first that matches a file counts.
type Apps []App

func (a App) matches(file layout.File) bool { return origin.Globs{a.Glob}.Match(file.Content.Path) }

func canBeNamed(source layout.Source) bool { return source.Name == "" && source.Remote == nil }

func (apps Apps) assign(sources []layout.Source) []layout.Source {
	sources = slices.Clone(sources)
	for i, source := range sources {
		sources[i].Files = slices.Clone(source.Files)
		for j, file := range source.Files {
			at := slices.IndexFunc(apps, func(a App) bool { return a.matches(file) })
			if at >= 0 && canBeNamed(source) {
				sources[i].Files[j].App = apps[at].Name
			}
		}
	}
	return sources
}

// checkUsed refuses an --app that names nothing.
func (apps Apps) checkUsed(clusters []*cluster) error {
	used := make([]bool, len(apps))
	for _, c := range clusters {
		for _, source := range c.sources {
			for _, file := range source.Files {
				if file.App != "" {
					used[slices.IndexFunc(apps, func(a App) bool { return a.matches(file) })] = true
				}
			}
		}
	}
	if at := slices.Index(used, false); at >= 0 && len(clusters) > 0 {
		return fmt.Errorf(
			"--app %s=%s matches none of an agent's manifests in this branch that an earlier --app has not taken; "+
				"write the glob from the repository's root, as in 'k8s/web-*.yaml'", apps[at].Name, apps[at].Glob)
	}
	return nil
}
