package layout

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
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
// other uses, else its own name. Only a choice gives two deployers one environment.
func NameEnvironments(deployers []Deployer) []string {
	segments, users, taken := make([][]string, len(deployers)), map[string]int{}, sets.Set[string]{}
	for i, d := range deployers {
		for _, folder := range d.Folders {
			for segment := range strings.SplitSeq(folder, "/") {
				if name := naming.Label(segment); envWord.MatchString(name) && !slices.Contains(segments[i], name) {
					segments[i] = append(segments[i], name)
					users[name]++
				}
			}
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
			names[i] = naming.Free(naming.Label(d.Name), func(name string) bool { return !taken.Has(name) })
			taken.Insert(names[i])
		}
	}
	return names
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

// suggestNames offers a better name for each app that is called after its format, its environment or its agent.
func (c *cluster) suggestNames() {
	for _, a := range c.apps {
		isVague := vagueName.MatchString(a.Name) || a.Name == c.Name || slices.Contains(c.Deployers, a.Name)
		if a.isChosen || a.folder == "" || !isVague {
			continue
		}
		glob := a.folder
		if a.folder == "." || slices.ContainsFunc(c.files, func(f *file) bool {
			return f.home != a && filetree.Within(f.Content.Path, glob)
		}) {
			glob = path.Join(a.folder, "*.*")
		}
		better := a.betterName()
		if better != a.Name && !slices.ContainsFunc(c.apps, func(other *app) bool { return other.Name == better }) {
			c.findings.Add(finding.AppNameVague.At(a.objects[0].Position,
				"In %s, this app is called %s, which says little.", c.Name, a.Name).
				WithFix("name it with --app '%s=%s', or split it with several --app",
					better, strings.ReplaceAll(glob, "'", "?")))
		}
	}
}

// betterName is that of the app's one namespace, else of its first workload, else of its first object.
func (a *app) betterName() string {
	namespaces := sets.Set[string]{}
	for _, o := range a.objects {
		namespaces.Insert(o.id.Namespace)
	}
	delete(namespaces, "")
	for namespace := range namespaces {
		if len(namespaces) == 1 && namespace != "default" && namespace != a.Name && !envWord.MatchString(namespace) {
			return namespace
		}
	}
	isWorkload := func(o *object) bool { return o.id.Group == "apps" }
	return naming.Label(a.objects[max(slices.IndexFunc(a.objects, isWorkload), 0)].id.Name)
}
