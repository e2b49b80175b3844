package argocd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Listing is Argo CD's own objects as a cluster has them. The zero value stands for no cluster.
type Listing struct{ objects []manifest.Object }

// Load reads the output of ListCommand. AppProjects and argocd-cm may follow in the same file.
func Load(name string) (Listing, error) {
	data, err := os.ReadFile(name) //nolint:gosec // The user names it.
	var file *manifest.File
	if err == nil {
		file, err = manifest.Parse(filepath.ToSlash(name), yamledit.AsUTF8(data))
	}
	if err == nil && len(Listing{file.Objects}.deployers()) == 0 {
		err = fmt.Errorf("%s has no Application", name)
	}
	if err != nil {
		return Listing{}, fmt.Errorf("--applications: %w; it takes the output of: %s", err, argorender.ListCommand())
	}
	return Listing{file.Objects}, nil
}

// List reads the same from a cluster. One without Argo CD gives an empty listing.
func List(ctx context.Context, client *kubeclient.Client) (Listing, error) {
	var l Listing
	for _, kind := range []string{"Application", "ApplicationSet"} {
		objects, err := client.List(ctx, manifest.GroupKind{Group: kube.ArgoGroup, Kind: kind}, "", "")
		if err != nil {
			return Listing{}, fmt.Errorf("cannot list Argo CD's %ss, which --applications can give instead: %w",
				kind, err)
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
			return Listing{}, errors.New(
				"several of these clusters have Applications; migrate one Argo CD at a time, with --applications")
		}
		// Without the right to read these, the copies in Git count.
		projects, _ := client.List(ctx, manifest.GroupKind{Group: kube.ArgoGroup, Kind: "AppProject"}, "", "")
		settings, _ := client.List(ctx, manifest.GroupKind{Kind: "ConfigMap"}, "",
			"app.kubernetes.io/name="+settingsName)
		l.add(append(projects, settings...)...)
		found = l
	}
	return found, ctx.Err()
}

func (l Listing) deployers() []manifest.Object {
	return lists.Filter(l.objects, kube.IsArgoDeployer)
}

// Applications returns those of the listing.
func (l Listing) Applications() []argoapi.Application {
	return lists.Map(lists.Filter(l.objects, kube.IsArgoApplication), func(object manifest.Object) argoapi.Application {
		application, _ := argoapi.Read(object) // The API server has checked its types.
		return application
	})
}
