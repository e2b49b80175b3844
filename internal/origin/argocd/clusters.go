package argocd

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const inCluster = "in-cluster"

// destination names the cluster that an Application deploys to.
func destination(application manifest.Object) string {
	server, err := url.Parse(application.Text("spec", "destination", "server"))
	if name := application.Text("spec", "destination", "name"); name != "" || err != nil {
		return name
	}
	if server.Hostname() == "kubernetes.default.svc" {
		return inCluster
	}
	return server.Host + strings.TrimSuffix(server.Path, "/") // A proxy such as Rancher tells its clusters apart by the path.
}

// environment is the name of an Application's cluster.
func (r *reader) environment(application manifest.Object) string {
	name := destination(application)
	host, _, _ := strings.Cut(name, "/")
	return cmp.Or(r.Environments[name], r.Environments[application.Text("spec", "destination", "server")], r.Environments[host],
		r.Environments[origin.Only], naming.Label(name))
}

// destinations lists the clusters that objects go to, and holds --env against them.
func (r *reader) destinations() ([]string, error) {
	var used, known []string
	for _, a := range r.apps {
		if name := destination(a.Object); a.deploys() && !slices.Contains(used, name) {
			used = append(used, name)
		}
		known = append(known, destination(a.Object), a.Text("spec", "destination", "server"))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Environments)) {
		// A host alone, or no name at all, will do where it means one cluster.
		meant := slices.DeleteFunc(slices.Clone(used), func(cluster string) bool {
			return name != origin.Only && !strings.HasPrefix(cluster, name+"/")
		})
		if len(meant) > 1 || len(meant) == 0 && len(used) > 0 && !slices.Contains(known, name) {
			return nil, fmt.Errorf("the Applications deploy to %s; name each with --env CLUSTER=NAME", words.List(used))
		}
	}
	return used, nil
}
