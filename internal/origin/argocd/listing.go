package argocd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Listing is Argo CD's own objects as a cluster has them. The zero value stands for no cluster.
type Listing struct{ objects []manifest.Object }

// ListCommand prints what Load reads.
func ListCommand() runbook.Command {
	return runbook.Command{"kubectl", "get", "applications,applicationsets", "--all-namespaces", "-o", "yaml"}
}

// Load reads the output of ListCommand. AppProjects and argocd-cm may follow in the same file.
func Load(name string) (Listing, error) {
	data, err := os.ReadFile(name) //nolint:gosec // The user names it.
	var file *manifest.File
	if err == nil {
		file, err = manifest.Parse(filepath.ToSlash(name), data)
	}
	if err == nil && len(Listing{file.Objects}.deployers()) == 0 {
		err = fmt.Errorf("%s has no Application", name)
	}
	if err != nil {
		return Listing{}, fmt.Errorf("--applications: %w; it takes the output of: %s", err, ListCommand())
	}
	return Listing{file.Objects}, nil
}

// List reads the same from a cluster. One without Argo CD gives an empty listing.
func List(ctx context.Context, client *kubeclient.Client) (Listing, error) {
	var l Listing
	for _, kind := range []string{"Application", "ApplicationSet"} {
		objects, err := client.List(ctx, manifest.GroupKind{Group: kube.ArgoGroup, Kind: kind}, "", "")
		if err != nil {
			return Listing{}, fmt.Errorf("cannot list Argo CD's %ss, which --applications can give instead: %w", kind, err)
		}
		l.add(objects...)
	}
	return l, nil
}

func (l *Listing) add(objects ...manifest.Object) {
	for _, object := range objects {
		id := object.ID()
		object.File = "cluster:" + path.Join(id.Kind, id.Namespace, id.Name)
		l.objects = append(l.objects, object)
	}
}

// Ask returns the listing of the one cluster among these that has Applications, with the settings that bear on them.
func Ask(ctx context.Context, clusters []runbook.Cluster) (Listing, error) {
	var found Listing
	for _, cluster := range clusters {
		client, err := kubeclient.Connect(ctx, cluster)
		if err != nil {
			continue // Whatever needs the cluster next reports that.
		}
		l, err := List(ctx, client)
		switch {
		case err != nil:
			return Listing{}, err
		case len(l.objects) == 0:
			continue
		case len(found.objects) > 0:
			return Listing{}, errors.New("several of these clusters have Applications; migrate one Argo CD at a time, with --applications")
		}
		// Without the right to read these, the copies in Git count.
		projects, _ := client.List(ctx, manifest.GroupKind{Group: kube.ArgoGroup, Kind: "AppProject"}, "", "")
		settings, _ := client.List(ctx, manifest.GroupKind{Kind: "ConfigMap"}, "", "app.kubernetes.io/name="+settingsName)
		l.add(append(projects, settings...)...)
		found = l
	}
	return found, ctx.Err()
}

func (l Listing) deployers() []manifest.Object {
	return slices.DeleteFunc(slices.Clone(l.objects), func(object manifest.Object) bool { return !kube.IsArgoDeployer(object) })
}

// Live is an Application as the cluster has it.
type Live struct{ manifest.Object }

// Applications returns those of the listing.
func (l Listing) Applications() []Live {
	var all []Live
	for _, object := range l.objects {
		if kube.IsArgoApplication(object) {
			all = append(all, Live{object})
		}
	}
	return all
}

// IsInCluster reports whether it deploys to the cluster that it is in.
func (l Live) IsInCluster() bool { return destination(l.Object) == inCluster }

// Resources identifies the objects that it deploys from its sources, apart from hooks.
func (l Live) Resources() []manifest.ID { return l.resources(false) }

func (l Live) resources(awaitingPruning bool) []manifest.ID {
	var ids []manifest.ID
	for _, item := range value.At[value.List](l.Fields, "status", "resources") {
		text := func(key string) string { return value.At[string](item, key) }
		if !value.At[bool](item, "hook") && value.At[bool](item, "requiresPruning") == awaitingPruning {
			ids = append(ids, manifest.ID{
				GroupKind: manifest.GroupKind{Group: text("group"), Kind: text("kind")}, Namespace: text("namespace"), Name: text("name"),
			})
		}
	}
	return ids
}

// Danger says what it can still do to its objects, or returns "".
func (l Live) Danger() string {
	automated, syncs := value.Get(l.Fields, "spec", "syncPolicy", "automated").(value.Map)
	switch {
	case syncs && automated["enabled"] != false:
		return "still syncs automatically"
	case slices.ContainsFunc(value.At[value.List](l.Fields, "metadata", "finalizers"), func(finalizer value.Value) bool {
		return strings.HasPrefix(value.At[string](finalizer), resourcesFinalizer)
	}):
		return "still has the finalizer that deletes its objects along with it"
	default:
		return ""
	}
}

func isDeployerID(id manifest.ID) bool {
	return id.Group == kube.ArgoGroup && (id.Kind == "Application" || id.Kind == "ApplicationSet")
}
