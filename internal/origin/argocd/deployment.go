package argocd

import (
	"cmp"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (r *reader) findScopes() map[string]manifest.Scopes {
	all := map[string][]manifest.Object{}
	for _, a := range r.apps {
		environment := r.environment(a.Object)
		for _, s := range a.sources {
			all[environment] = append(all[environment], s.objects...)
		}
	}
	return origin.ScopesOf(r.tree, all)
}

func (r *reader) scopes(a *application) manifest.Scopes {
	return r.found.Scopes[r.environment(a.Object)]
}

type namespaceKey struct{ environment, name string }

func (r *reader) describeDeployments() {
	// A Namespace that some app brings, or may bring, must not get a second owner.
	namespaces := map[namespaceKey]bool{}
	for _, a := range r.apps {
		environment := r.environment(a.Object)
		if r.migrated[migrated{environment: environment, object: kube.NamespaceID(a.namespace())}] {
			namespaces[namespaceKey{environment, a.namespace()}] = true
		}
		for _, s := range a.sources {
			for _, object := range s.objects {
				if kube.IsNamespace(object) && !a.isOff {
					namespaces[namespaceKey{environment, object.ID().Name}] = true
				}
			}
			listed := Live{a.Object}.Resources()
			if s.unread != "" && !a.isOff && (listed == nil || slices.Contains(listed, kube.NamespaceID(a.namespace()))) {
				namespaces[namespaceKey{environment, a.namespace()}] = true
			}
		}
	}
	for _, a := range r.apps {
		if a.deploys() {
			r.found.Deployments = append(r.found.Deployments, r.deployment(a, namespaces))
		}
	}
}

// deployment translates one Application. Its manifests in this branch become one app, and each other source one of its own.
func (r *reader) deployment(a *application, namespaces map[namespaceKey]bool) origin.Deployment {
	p, scopes := a.policy, r.scopes(a)
	d := origin.Deployment{
		Name: destination(a.Object), Environment: r.environment(a.Object), Applied: a.atTheirFiles(a.applied(scopes), scopes),
		Reads: func(string) bool { return false }, Policies: origin.Policies{},
	}
	app := layout.Source{
		Name: a.name(), Position: a.Position, DefaultNamespace: a.namespace(), Settings: p.Settings, After: r.earlier(a),
		Forced: map[manifest.ID]bool{},
	}
	for _, object := range d.Applied {
		app.Forced[object.ID()] = kube.IsForcedByArgo(object)
	}
	policy := origin.Policy{Prune: p.Prune, Suspend: p.Suspend, Ignore: p.Ignore, Adopts: true}
	local := app
	for _, s := range a.sources {
		for _, release := range s.releases {
			// The policy is the release's. Its Kustomization only keeps the HelmRelease in the cluster.
			release.Suspend, release.DriftCorrection, release.CreateNamespace, release.Ignore = p.Suspend, p.selfHeal, p.createNamespace, p.Ignore
			release.Rehearsal = nil
			holder := app
			holder.Settings.Suspend, holder.Settings.Ignore = false, nil
			d.Releases = append(d.Releases, origin.Release{Release: release, App: holder})
		}
		isUnread := len(s.files) > 0 && s.files[0].Unread
		if isUnread {
			d.Unread = append(d.Unread, origin.Unread{Position: a.Position, Dir: s.dir, Policy: policy, URL: cmp.Or(s.remote, &layout.Remote{}).URL})
		}
		if s.remote == nil && !isUnread {
			local.Files = append(local.Files, s.files...)
		} else if len(s.files) > 0 {
			apart := app
			apart.Files, apart.Remote = s.files, s.remote
			d.Sources = append(d.Sources, apart)
		}
	}
	// A release creates its namespace by itself.
	key := namespaceKey{d.Environment, a.namespace()}
	if d.Releases == nil && p.createNamespace && !namespaces[key] && key.name != "default" {
		namespaces[key] = true
		created := r.namespaceFile(a)
		if d.Applied = append(d.Applied, created.Objects...); len(local.Files) == 0 {
			local.Name, local.After = key.name+"-namespace", nil // Nothing can be added to a remote's folder.
		}
		local.Files = append(local.Files, created)
	}
	if len(local.Files) > 0 {
		d.Sources = append(d.Sources, local)
	}
	d.Policies.Add(d.Applied, policy)
	return d
}

func (r *reader) namespaceFile(a *application) layout.File {
	text, err := yamledit.Encode(a.createdNamespace())
	file, parseErr := manifest.Parse("namespace.yaml", text)
	if err = cmp.Or(err, parseErr); err != nil {
		r.err = fmt.Errorf("%s: managedNamespaceMetadata is not valid: %w", a.Position, err)
		return layout.File{}
	}
	return origin.GeneratedFile(file, a.Position)
}

// atTheirFiles gives built objects the places where they are written, so that findings point there.
func (a *application) atTheirFiles(objects []manifest.Object, scopes manifest.Scopes) []manifest.Object {
	written := map[manifest.ID]manifest.Object{}
	for _, s := range a.sources {
		for _, object := range s.objects {
			if s.use == origin.Built && s.remote == nil {
				written[scopes.Place(object, a.namespace()).ID()] = object
			}
		}
	}
	for i, object := range objects {
		if placed, ok := written[object.ID()]; ok && object.Position == a.Position {
			placed.Fields = object.Fields
			objects[i] = placed
		}
	}
	return objects
}
