// Package fluxgen turns a layout plan into file changes.
package fluxgen

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Options are what a plan does not say.
type Options struct {
	// Manager is the field manager that applied the objects so far. Finalizing takes its fields over.
	// It defaults to agentk, the GitLab agent's.
	Manager string
	// NoPruneProtection lets Flux prune Namespaces, volumes, CRDs and Helm releases like any other object.
	NoPruneProtection bool
}

// Generate returns the changes that lay a repository out as planned.
func Generate(repository fs.FS, plan layout.Plan, options Options) (*change.Set, finding.List, error) {
	tree, err := filetree.Of(repository)
	if err != nil {
		return nil, nil, err
	}
	options.Manager = cmp.Or(options.Manager, kube.AgentManager)
	g := generator{Writer: write.NewWriter(), tree: tree, options: options}
	for _, name := range plan.Removed {
		g.Changes.Delete(name)
	}
	g.placeFiles(plan.Files)
	for _, base := range plan.Bases {
		g.folder(base)
	}
	for _, env := range plan.Environments {
		for _, app := range env.Apps {
			g.app(env.Flux, app)
		}
		g.connectRoot(env)
	}
	return g.Changes, g.Findings, g.Err()
}

type generator struct {
	*write.Writer
	tree    *filetree.Tree
	options Options
}

func (g *generator) placeFiles(placements []layout.Placement) {
	type result struct {
		data     []byte
		findings finding.List
		err      error
	}
	results := parallel.Map(placements, func(placed layout.Placement) (r result) {
		switch {
		case placed.Content == nil:
			r.data, r.err = g.tree.ReadFile(placed.From)
		case placed.Offcut:
			r.data, r.findings, r.err = placed.Content.Extract(placed.Objects)
		default:
			r.data, r.findings, r.err = placed.Content.Rewrite(placed.Objects)
		}
		return r
	})
	for i, r := range results {
		g.Fail(r.err)
		g.Findings.Add(r.findings...)
		g.Changes.Derive(placements[i].From, placements[i].To, r.data)
	}
}

func (g *generator) folder(folder layout.Folder) {
	resources := write.Relative(folder.Dir, folder.Resources)
	slices.Sort(resources)
	g.Write(path.Join(folder.Dir, write.KustomizationFile), "kustomization",
		write.Kustomization{Resources: resources, Patches: g.patches(folder.Patches), Rest: g.otherFields(folder)})
}

func (g *generator) otherFields(folder layout.Folder) value.Map {
	configMap := folder.ConfigMap
	if configMap == nil {
		return folder.Overrides
	}
	var files value.List
	for _, key := range slices.Sorted(maps.Keys(configMap.Files)) {
		files = append(files, key+"="+filetree.Rel(folder.Dir, configMap.Files[key]))
	}
	// The name stays fixed, and helm-controller watches the ConfigMap instead.
	return value.Map{"configMapGenerator": value.List{value.Map{
		"name": configMap.Name, "namespace": configMap.Namespace, "files": files,
		"options": value.Map{
			"disableNameSuffixHash": true,
			"labels":                value.Map{"reconcile.fluxcd.io/watch": "Enabled"},
			"annotations":           value.Map{fluxapi.AdoptedFrom: g.options.Manager},
		},
	}}}
}

func (g *generator) app(flux layout.Flux, app layout.App) {
	app.Settings.Timeout = cmp.Or(app.Settings.Timeout, layout.DefaultTimeout)
	data := struct {
		layout.App
		Flux                     layout.Flux
		Manager, Source, Path    string
		InlinePatches, Images    value.List
		TargetNamespace          string
		OrphanComment, DataKinds string
	}{
		App: app, Flux: flux, Manager: g.options.Manager, Source: flux.Source, Path: write.FluxPath(app.Dir),
		OrphanComment: fluxapi.OrphanComment,
	}
	if !g.options.NoPruneProtection {
		data.DataKinds = strings.Join(kube.DataKinds(), "|")
	}
	var source []byte
	if app.Remote == nil {
		g.folder(app.Folder)
	} else {
		source = g.gitRepository(flux, app.Name, app.Remote, app.Resources)
		data.Source = app.Name
		data.InlinePatches = slices.Concat(value.At[value.List](app.Overrides, "patches"), g.patches(app.Patches))
		data.Images = value.At[value.List](app.Overrides, "images")
		data.TargetNamespace = value.At[string](app.Overrides, "namespace")
	}
	g.Changes.Write(app.File, append(source, g.Render("flux-kustomization", data)...))
}
