package layout

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

var envWord = regexp.MustCompile(
	`(?:^|-)(?:prod|production|dev|development|stage|staging|test|qa|uat|preprod|sandbox)\d*(?:-|$)`)

// Deployer is something that deploys to one cluster.
type Deployer struct {
	Name string
	// Folders are the ones that it reads.
	Folders []string
	// Environment is the name that the user chose, if any.
	Environment string
}

// NameEnvironments returns the environment of each deployer: the chosen one, else
// the first of its folders' names that has a word such as "prod" in it and that no
// other uses, else its own name. One that deploys two environments is named after neither.
// Only a choice gives two deployers one environment.
func NameEnvironments(deployers []Deployer) []string {
	segments, users, taken := make([][]string, len(deployers)), map[string]int{}, sets.Set[string]{}
	for i, d := range deployers {
		segments[i] = lists.FlatMap(d.Folders, environmentsIn)
		for name := range sets.New(segments[i]...) {
			users[name]++
		}
		if len(d.environments()) > 1 {
			segments[i] = nil
		}
		taken.Insert(d.Environment)
	}
	names := make([]string, len(deployers))
	for i, d := range deployers {
		if at := slices.IndexFunc(segments[i], func(name string) bool {
			return users[name] == 1 && !taken.Has(name)
		}); at >= 0 && d.Environment == "" {
			names[i] = segments[i][at]
			taken.Insert(segments[i][at])
		}
	}
	for i, d := range deployers {
		names[i] = cmp.Or(d.Environment, names[i])
		if names[i] == "" {
			names[i] = naming.Free(d.ownName(), func(name string) bool { return !taken.Has(name) })
			taken.Insert(names[i])
		}
	}
	return names
}

// environmentsIn returns the steps of a path that have a word such as "prod" in them.
func environmentsIn(folder string) []string {
	return lists.Filter(lists.Map(strings.Split(folder, "/"), naming.Label), envWord.MatchString)
}

// environments returns those that its folders are named after.
func (d Deployer) environments() []string {
	var names []string
	for _, folder := range d.Folders {
		if found := environmentsIn(folder); len(found) > 0 {
			names = lists.AppendNew(names, found[0])
		}
	}
	return names
}

func (d Deployer) ownName() string {
	name, deployed := naming.Label(d.Name), d.environments()
	if len(deployed) > 1 && slices.Contains(deployed, name) {
		return naming.Label(strings.Join(deployed, "-"))
	}
	return name
}

// nameApps makes the apps' names unique among the cluster's Kustomizations.
func (c *cluster) nameApps() {
	// A file named kustomization.yaml would take over the cluster's folder.
	taken := sets.New(fluxSystem, c.Flux.Source, "kustomization")
	for _, existing := range c.Flux.Existing {
		taken.Insert(existing.Name)
	}
	for _, o := range c.objects {
		if o.id.Group == "kustomize.toolkit.fluxcd.io" && o.id.Namespace == c.Flux.Namespace {
			taken.Insert(o.id.Name)
		}
	}
	uses := map[string]int{}
	for _, a := range c.apps {
		uses[a.Name]++
	}
	for _, a := range c.apps {
		if !a.isChosen {
			continue
		}
		if taken.Has(a.Name) {
			c.findings.Add(finding.AppNameTaken.At(a.objects[0].Position,
				"In %s, --app calls this app %s, as Flux or another entry calls another.", c.Name, a.Name))
		}
		taken.Insert(a.Name)
	}
	for _, a := range c.apps {
		if a.isChosen {
			continue
		}
		if parent := path.Dir(a.folder); (uses[a.Name] > 1 || taken.Has(a.Name)) && parent != "." {
			a.Name = path.Base(parent) + "-" + a.Name
		}
		a.Name = naming.Free(naming.Label(a.Name), func(name string) bool { return !taken.Has(name) })
		taken.Insert(a.Name)
	}
}

var vagueName = regexp.MustCompile(`^(?:k8s|kubernetes|kube|manifests?|deploy|deployments?|ya?mls?|resources|gitops)$`)

// isVague reports whether a name tells only of a format, the environment or its agent.
func (c *cluster) isVague(name string) bool {
	return vagueName.MatchString(name) || name == c.Name || slices.Contains(c.Deployers, name)
}

// vagueApps returns those that took such a name from their folder.
func (c *cluster) vagueApps() []*app {
	return lists.Filter(c.apps, func(a *app) bool { return !a.isChosen && a.folder != "" && c.isVague(a.Name) })
}

// improveNames calls a vague app after its one namespace, else after its one workload, else after the project.
func (c *cluster) improveNames() {
	for _, a := range c.vagueApps() {
		candidates := []string{a.soleNamespace(), a.soleWorkload(), c.projectName()}
		better, found := lists.Find(candidates, func(name string) bool {
			label := naming.Label(name)
			isTaken := slices.ContainsFunc(c.apps, func(other *app) bool { return other.Name == label })
			return name != "" && !c.isVague(label) && !isTaken
		})
		if found {
			a.Name = naming.Label(better)
		}
	}
}

// projectName is empty where the project is known only by its id.
func (p *planner) projectName() string {
	group, name := path.Split(p.Project)
	if group == "" {
		return ""
	}
	return name
}

// suggestNames tells of the apps for which no better name is certain.
func (c *cluster) suggestNames() {
	for _, a := range c.vagueApps() {
		glob := a.folder
		if a.folder == "." || slices.ContainsFunc(c.files, func(f *file) bool {
			return f.home != a && filetree.Within(f.Content.Path, glob)
		}) {
			glob = path.Join(a.folder, "*.*")
		}
		better := naming.Label(cmp.Or(a.workloads()...))
		if len(a.workloads()) == 0 {
			better = naming.Label(a.objects[0].id.Name)
		}
		if better != a.Name && !slices.ContainsFunc(c.apps, func(other *app) bool { return other.Name == better }) {
			c.findings.Add(finding.AppNameVague.At(a.objects[0].Position,
				"In %s, this app is called %s, which says little.", c.Name, a.Name).
				WithFix("name it with --app '%s=%s', or split it with several --app",
					better, strings.ReplaceAll(glob, "'", "?")))
		}
	}
}

// soleNamespace returns the namespace of all the app's objects, or "" unless that is the app's own.
func (a *app) soleNamespace() string {
	namespaces := sets.New(lists.Map(a.objects, func(o *object) string { return o.id.Namespace })...).Delete("")
	name := cmp.Or(sets.List(namespaces)...)
	if len(namespaces) != 1 || kube.IsBuiltInNamespace(name) || envWord.MatchString(name) {
		return ""
	}
	return name
}

func (a *app) soleWorkload() string {
	if names := a.workloads(); len(names) == 1 {
		return names[0]
	}
	return ""
}

func (a *app) workloads() []string {
	workloads := lists.Filter(a.objects, func(o *object) bool { return o.id.Group == "apps" })
	return lists.Map(workloads, func(o *object) string { return o.id.Name })
}
