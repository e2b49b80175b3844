package report

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
)

// NewEnvironment describes a built cluster.
func NewEnvironment(name, dir string, kustomizations []*build.Kustomization) Environment {
	env := Environment{Name: name, Path: dir}
	for _, ks := range kustomizations[1:] {
		app := App{Name: ks.Name(), Path: ks.Dir(), Objects: len(ks.Objects), Prune: ks.Spec.Prune, Suspended: ks.Spec.Suspend}
		for _, id := range ks.DependsOn() {
			app.DependsOn = append(app.DependsOn, id.Name)
		}
		env.Apps, env.Objects = append(env.Apps, app), env.Objects+app.Objects
	}
	return env
}
