package argocd

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (r *reader) findScopes() map[string]manifest.Scopes {
	all := map[string][]manifest.Object{}
	for _, a := range r.apps {
		environment := r.environment(a)
		all[environment] = append(all[environment], a.Rendered()...)
	}
	return origin.ScopesOf(r.tree, all)
}

func (r *reader) scopes(a *application) manifest.Scopes {
	return r.found.Scopes[r.environment(a)]
}

type namespaceKey struct{ environment, name string }

func (r *reader) describeDeployments() {
	// A Namespace that some app brings, or may bring, must not get a second owner.
	namespaces := sets.Set[namespaceKey]{}
	for _, a := range r.apps {
		environment := r.environment(a)
		if r.earlierRun.Has(adopted{environment: environment, object: kube.NamespaceID(a.Namespace())}) {
			namespaces.Insert(namespaceKey{environment, a.Namespace()})
		}
		for _, s := range a.Sources {
			for _, object := range s.Objects {
				if kube.IsNamespace(object) && !a.isOff {
					namespaces.Insert(namespaceKey{environment, object.ID().Name})
				}
			}
			listed := a.Listed()
			if s.Unread != "" && !a.isOff &&
				(listed == nil || slices.Contains(listed, kube.NamespaceID(a.Namespace()))) {
				namespaces.Insert(namespaceKey{environment, a.Namespace()})
			}
		}
	}
	for _, a := range r.apps {
		if a.deploys() {
			r.found.Deployments = append(r.found.Deployments, r.deployment(a, namespaces))
		}
	}
}

// deployment translates one Application.
// Its manifests in this branch become one app, and each other source one of its own.
func (r *reader) deployment(a *application, namespaces sets.Set[namespaceKey]) origin.Deployment {
	p, scopes := a.policy, r.scopes(a)
	d := origin.Deployment{
		Name: a.Cluster(), Environment: r.environment(a), Applied: a.atTheirFiles(a.Applied(scopes), scopes),
		Reads: func(string) bool { return false }, Policies: origin.Policies{},
	}
	app := layout.Source{
		Name: a.Name(), Position: a.Position, DefaultNamespace: a.Namespace(), Settings: p.Settings,
		After:  r.earlier(a),
		Forced: sets.Set[manifest.ID]{},
	}
	for _, object := range d.Applied {
		if kube.IsForcedByArgo(object) {
			app.Forced.Insert(object.ID())
		} else {
			app.Forced.Delete(object.ID()) // The last copy counts.
		}
	}
	policy := origin.Policy{Prune: p.Prune, Suspend: p.Suspend, Ignore: p.Ignore, Adopts: true}
	local := app
	for _, s := range a.Sources {
		for _, release := range s.Releases {
			// The policy is the release's. Its Kustomization only keeps the HelmRelease in the cluster.
			release.Suspend, release.Ignore = p.Suspend, p.Ignore
			release.DriftCorrection, release.CreateNamespace = p.selfHeal, p.createNamespace
			release.Rehearsal = nil
			holder := app
			holder.Settings.Suspend, holder.Settings.Ignore = false, nil
			d.Releases = append(d.Releases, origin.Release{Release: release, App: holder})
		}
		isUnread := len(s.Files) > 0 && s.Files[0].Unread
		if isUnread {
			d.Unread = append(d.Unread, origin.Unread{
				Position: a.Position, Dir: s.Dir, Policy: policy, URL: cmp.Or(s.Remote, &layout.Remote{}).URL,
			})
		}
		if s.Remote == nil && !isUnread {
			local.Files = append(local.Files, s.Files...)
		} else if len(s.Files) > 0 {
			apart := app
			apart.Files, apart.Remote = s.Files, s.Remote
			d.Sources = append(d.Sources, apart)
		}
	}
	// A release creates its namespace by itself.
	key := namespaceKey{d.Environment, a.Namespace()}
	if d.Releases == nil && p.createNamespace && !namespaces.Has(key) && key.name != "default" {
		namespaces.Insert(key)
		created := r.namespaceFile(a)
		d.Applied = append(d.Applied, created.Objects...)
		if len(local.Files) == 0 {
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
	for _, s := range a.Sources {
		for _, object := range s.Objects {
			if s.Use == origin.Built && s.Remote == nil {
				written[scopes.Place(object, a.Namespace()).ID()] = object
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
