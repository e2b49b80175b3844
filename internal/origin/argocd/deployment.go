package argocd

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// isMigrated reports whether an earlier run has written the Application's Kustomization. Applications stay in Git, so they are found again.
func (r *reader) isMigrated(a *application) bool {
	dir := r.Layout.ClusterDir(r.environment(a.Object))
	return slices.ContainsFunc(r.migrated, func(k manifest.Object) bool {
		sameCluster := path.Dir(k.File) == dir || len(r.Environments) == 0 && len(r.destinations) == 1
		return sameCluster && k.ID().Name == naming.Label(a.ID().Name)
	})
}

// findClusters finds the clusters, and what has been migrated to them already.
func (r *reader) findClusters(declared []manifest.Object) error {
	r.migrated = slices.DeleteFunc(kube.Search(r.tree, "Kustomization"), func(k manifest.Object) bool {
		return !fluxapi.IsKustomization(k) || k.Annotation(fluxapi.AdoptedFrom) != kube.ArgoManager
	})
	var known []string
	for _, object := range declared {
		if name := destination(object); name != "" && !slices.Contains(r.destinations, name) {
			r.destinations = append(r.destinations, name)
		}
		known = append(known, destination(object), object.Text("spec", "destination", "server"))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Environments)) {
		if name == origin.Only && len(r.destinations) > 1 || name != origin.Only && !slices.Contains(known, name) {
			return fmt.Errorf("the Applications deploy to %s; name each with --env CLUSTER=NAME", words.List(r.destinations))
		}
	}
	if len(r.Agents) > 0 || r.ConfigFrom != "" {
		return errors.New("--agent and --config-from are for GitLab's agents; with --from argocd, leave Applications out with --exclude")
	}
	return nil
}

func (r *reader) describeDeployments() error {
	all := map[string][]manifest.Object{}
	for _, a := range r.apps {
		for _, file := range a.files {
			all[r.environment(a.Object)] = append(all[r.environment(a.Object)], file.Objects...)
		}
	}
	r.found.Scopes = origin.ScopesOf(r.tree, all)
	namespaces := map[[2]string]bool{}
	for _, a := range r.apps {
		for _, object := range a.rendered(r.scopes(a)) {
			if kube.IsNamespace(object) {
				namespaces[[2]string{r.environment(a.Object), object.ID().Name}] = true
			}
		}
	}
	for _, a := range r.apps {
		if a.excluded || len(a.files) == 0 && a.release == nil {
			continue
		}
		d, err := r.deployment(a, namespaces)
		if err != nil {
			return err
		}
		r.found.Deployments = append(r.found.Deployments, d)
	}
	return nil
}

func (r *reader) scopes(a *application) manifest.Scopes {
	return r.found.Scopes[r.environment(a.Object)]
}

// rendered returns what Argo CD applies: default namespaces filled in, and the last of two copies.
func (a *application) rendered(scopes manifest.Scopes) []manifest.Object {
	var objects []manifest.Object
	for _, file := range a.files {
		objects = append(objects, file.Objects...)
	}
	return kube.AsApplied(objects, scopes, a.namespace())
}

// atTheirFiles gives built objects the places where they are written, so that findings point there.
func (a *application) atTheirFiles(objects []manifest.Object) []manifest.Object {
	if a.built == nil || a.remote != nil {
		return objects
	}
	for i, object := range objects {
		if written, ok := a.built.AsWritten(object); ok {
			written.Fields = object.Fields
			objects[i] = written
		}
	}
	return objects
}

// deployment translates one Application. namespaces holds those that some app of an environment brings.
func (r *reader) deployment(a *application, namespaces map[[2]string]bool) (origin.Deployment, error) {
	a.findings = nil
	p := a.readPolicy()
	r.found.Findings.Add(a.findings...)
	d := origin.Deployment{
		Name: destination(a.Object), Environment: r.environment(a.Object), Applied: a.atTheirFiles(a.rendered(r.scopes(a))),
		Reads: func(string) bool { return false },
	}
	source := layout.Source{
		Name: a.ID().Name, Position: a.Position, Files: a.files, DefaultNamespace: a.namespace(), Settings: p.Settings, After: r.earlier(a),
	}
	if a.release != nil {
		release := *a.release
		// The policy is the release's. Its Kustomization only keeps the HelmRelease in the cluster.
		release.Suspend, release.DriftCorrection, release.CreateNamespace, release.Ignore = p.Suspend, p.selfHeal, p.createNamespace, p.Ignore
		source.Settings.Suspend, source.Settings.Ignore = false, nil
		d.Releases = []origin.Release{{Release: release, App: source}}
		return d, nil
	}
	source.Remote = a.remote
	policy := origin.Policy{Prune: p.Prune, Suspend: p.Suspend, Ignore: p.Ignore, Adopts: true}
	d.Policies = origin.Policies{}
	d.Policies.Add(d.Applied, policy)
	d.Sources = []layout.Source{source}
	if key := [2]string{d.Environment, a.namespace()}; p.createNamespace && !namespaces[key] && a.namespace() != "default" {
		namespaces[key] = true
		text, err := yamledit.Encode(a.createdNamespace())
		file, parseErr := manifest.Parse("namespace.yaml", text)
		if err = cmp.Or(err, parseErr); err != nil {
			return d, fmt.Errorf("%s: managedNamespaceMetadata is not valid: %w", a.Position, err)
		}
		created := origin.GeneratedFile(file, a.Position)
		d.Applied = append(d.Applied, created.Objects...)
		d.Policies.Add(created.Objects, policy)
		if a.remote == nil {
			d.Sources[0].Files = append(d.Sources[0].Files, created)
		} else {
			// Nothing can be added to a remote's folder.
			d.Sources = append(d.Sources, layout.Source{
				Name: a.namespace() + "-namespace", Position: a.Position, Files: []layout.File{created}, Settings: p.Settings,
			})
		}
	}
	return d, nil
}
