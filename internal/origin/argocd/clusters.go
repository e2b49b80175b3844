package argocd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
)

// environment is the name of an Application's cluster.
func (r *reader) environment(a *application) string {
	name := a.Cluster()
	host, _, _ := strings.Cut(name, "/")
	return cmp.Or(r.Environments[name], r.Environments[a.Spec.Destination.Server], r.Environments[host],
		r.Environments[origin.Only], naming.Label(name))
}

// destinations lists the clusters that objects go to, and holds --env against them.
func (r *reader) destinations() ([]string, error) {
	var used, known []string
	for _, a := range r.apps {
		if a.deploys() {
			used = lists.AppendNew(used, a.Cluster())
		}
		known = append(known, a.Cluster(), a.Spec.Destination.Server)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Environments)) {
		// A host alone, or no name at all, will do where it means one cluster.
		meant := lists.Reject(used, func(cluster string) bool {
			return name != origin.Only && !strings.HasPrefix(cluster, name+"/")
		})
		if len(meant) > 1 || len(meant) == 0 && len(used) > 0 && !slices.Contains(known, name) {
			return nil, fmt.Errorf("the Applications deploy to %s; name each with --env CLUSTER=NAME", words.List(used))
		}
	}
	return used, nil
}
