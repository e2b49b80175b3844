package connect

import (
	"fmt"
	"net/url"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// statusName is that of the Provider, the Alert, their Secret and their file.
const statusName = "gitlab-commit-status"

// The minor versions of Flux from which a status can be given a name, and a Provider has the version v1.
const (
	namedSince  = 6
	stableSince = 10
)

// commitStatus is the data of the template of that name.
type commitStatus struct {
	APIVersion, Name, Namespace, Address string
	// Expression names each status. Namespaces are those of the Kustomizations.
	Expression string
	Namespaces []string
	HasCA      bool
}

func (w *work) addCommitStatus() {
	root, objects := w.Cluster.Build().Root, w.Cluster.Kustomizations().In("").Objects()
	version := w.Cluster.VersionOr(w.FluxVersion)
	address, _ := url.Parse(w.project.GitLabURL) // The workspace has checked it.
	switch {
	case slices.ContainsFunc(objects, w.isStatusProvider):
		w.proposal.NothingToDo = w.Cluster.Name + " has a Provider for commit statuses, which connect leaves as it is"
	case address.Path != "":
		w.leaveOut("Flux cannot send commit statuses to a GitLab under a URL path, as %s is.", address)
	case root.Source().Kind != "GitRepository":
		w.leaveOut("%s reads no GitRepository, so Flux has no commit to give a status.", w.Cluster.Name)
	case !version.IsKnown() || !version.AtLeast(3):
		w.Fail(fmt.Errorf("this takes Flux 2.3 or later, which %s does not show; "+
			"pull after flux bootstrap, or pass --flux-version", w.Cluster.Dir))
	case fluxapi.LacksNotifications(objects):
		w.leaveOut("Flux in %s has no notification-controller, which sends commit statuses.", w.Cluster.Name)
	default:
		w.writeCommitStatus(root, w.describeStatus(root, version))
	}
}

// isStatusProvider reports whether an object sends statuses to this project already.
func (w *work) isStatusProvider(object manifest.Object) bool {
	project, _ := w.project.PathIn(object.Text("spec", "address"))
	return object.Is(fluxapi.NotificationGroup, "Provider") && (object.ID().Name == statusName ||
		object.Text("spec", "type") == "gitlab" && w.project.MayBe(project))
}

func (w *work) describeStatus(root *build.Kustomization, version fluxapi.Version) commitStatus {
	status := commitStatus{
		APIVersion: "v1beta3", Name: statusName, Namespace: root.ID().Namespace, HasCA: w.CAFile != "",
		Address: w.project.GitLabURL + "/" + w.project.Path,
	}
	if w.project.ID != 0 {
		status.Address = fmt.Sprint(w.project.GitLabURL, "/", w.project.ID) // That outlasts a move of the project.
	}
	if version.AtLeast(stableSince) {
		status.APIVersion = "v1"
	}
	status.Namespaces = lists.SortedSet(lists.Map(w.apps(root), func(ks *build.Kustomization) string {
		return ks.ID().Namespace
	}))
	app := "event.involvedObject.name"
	if len(status.Namespaces) > 1 {
		app = "event.involvedObject.namespace + '/' + " + app
		w.leaveOut("If Flux runs with --no-cross-namespace-refs, only the apps in %s get a status.", status.Namespace)
	}
	if version.AtLeast(namedSince) {
		status.Expression = fmt.Sprintf("'%s/' + %s", naming.Label(w.Cluster.Name), app)
	} else {
		w.leaveOut("Flux %s cannot name a status after its environment. That takes 2.%d.", version, namedSince)
	}
	return status
}

// apps returns some Kustomizations, and the apps that deploy to the root's own cluster.
func (w *work) apps(first ...*build.Kustomization) build.List {
	return append(first, w.Cluster.Build().Apps.In("")...)
}

func (w *work) writeCommitStatus(root *build.Kustomization, status commitStatus) {
	name := path.Join(w.Cluster.Dir, statusName+".yaml")
	if _, isTaken := w.tree.Entry(name); isTaken {
		w.Fail(fmt.Errorf("%s is there, and Flux does not apply a Provider from it; list it, or delete it", name))
	}
	text := w.Render("commit-status", status)
	w.Changes.Write(name, text)
	if file, err := manifest.Parse(name, text); err == nil { // Otherwise the proof tells.
		w.added = file.Objects
	}
	// A bridge lists the cluster's files from another folder.
	if listing, isListed := build.KustomizationIn(w.tree, root.Dir()); isListed {
		w.Changes.Write(listing, w.EditKustomization(w.tree, listing, func(k value.Map) value.Map {
			return write.Append(k, write.Relative(root.Dir(), []string{name}), "resources")
		}))
	}
	w.CreateSecret = runbook.CreateSecret(fluxapi.ID("", "Secret", status.Namespace, statusName), w.CAFile,
		"token=STATUS_TOKEN")
}
