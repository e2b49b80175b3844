package tidy

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Helm hands the releases of k3s HelmCharts to HelmReleases. The run after that removes the HelmCharts.
// With a connection, it does so only where the cluster shows that their HelmReleases are ready.
func Helm(options helm.Options, connection runbook.Cluster) Refactoring {
	return Refactoring{
		Name:  "helm",
		Title: "Hand the HelmCharts' releases to Flux",
		intro: "A HelmRelease adopts each k3s HelmChart's release. The HelmChart stays, marked unmanaged, " +
			"and the next run removes it.",
		NothingToDo: "no k3s HelmChart is left to convert or remove",
		apply: func(ctx context.Context, w *work) {
			h := &takeover{
				work: w, options: options, edits: newEdits(),
				releases: map[string][]helm.Release{}, helmReleases: map[string][]manifest.ID{},
				retired: map[string][]manifest.ID{},
			}
			for _, c := range w.clusters {
				h.cluster(c)
			}
			w.Fail(h.retire(ctx, connection))
			h.edits.write(w)
			w.prove = h.prove
			h.writeRunbook()
		},
	}
}

type takeover struct {
	*work
	options helm.Options
	edits   *edits
	// releases are converted to helmReleases, and retired objects are removed, by the name of their cluster.
	releases              map[string][]helm.Release
	helmReleases, retired map[string][]manifest.ID
	// handedOver are the HelmCharts that an earlier run converted.
	handedOver []handover
}

// conversion is one cluster's part of a takeover.
type conversion struct {
	*takeover
	fluxrepo.Cluster
	helm.Index
	// repositories names the HelmRepository that a Kustomization has for an address and its credentials.
	repositories map[repositoryKey]string
}

type repositoryKey struct {
	ks        *build.Kustomization
	namespace string
	helm.Repository
}

func (h *takeover) cluster(built fluxrepo.Cluster) {
	c := conversion{h, built, helm.NewIndex(built.Build()), map[repositoryKey]string{}}
	adopters := map[helm.Key]manifest.Object{}
	for _, object := range built.Build().Objects() {
		if kube.IsHelmRelease(object) {
			adopters[helm.KeyOf(object)] = object
		}
	}
	for _, ks := range built.Kustomizations() {
		for _, chart := range ks.Objects {
			if !kube.IsHelmChart(chart) || !h.isChosen(ks) {
				continue
			}
			written, found := ks.AsWritten(chart)
			file, err := kube.ReadFile(h.tree, written.File)
			adopter, isAdopted := adopters[helm.KeyOfChart(chart)]
			switch unbuilt := h.unbuiltReader(written.File); {
			case !ks.Local:
				c.keep(ks, chart, ks.Name()+" reads an artifact, not the repository itself")
			case !found || err != nil || !isEditable(file):
				c.keep(ks, chart, "its file is encrypted, or has YAML that an edit could change")
			case !h.mayChange(written.File):
			case unbuilt != "":
				c.keep(ks, chart, unbuilt+" may deploy it too, and cannot be built offline")
			case ks.Spec.PostBuild != nil && build.Unresolved(string(file.Data)):
				c.keep(ks, chart, "it uses postBuild variables, whose values would be written in")
			case helm.IsUnmanaged(chart) && isAdopted:
				h.handedOver = append(h.handedOver, handover{c, ks, chart, written, adopter})
			case helm.IsUnmanaged(chart):
				c.keep(ks, chart, "it is unmanaged, so it may no longer describe its release")
			case isAdopted:
				c.markUnmanaged(written)
			default:
				c.convert(ks, chart, written)
			}
		}
	}
}

func (c conversion) keep(ks *build.Kustomization, chart manifest.Object, why string) {
	c.Findings.Add(finding.HelmChartKept.At(ks.Locate(chart), "%s stays with k3s: %s.", chart.ID(), why))
}

func (c conversion) markUnmanaged(written manifest.Object) {
	c.edits.object(written, func(object manifest.Object) manifest.Object {
		return object.With("true", "metadata", "annotations", helm.Unmanaged)
	})
}

// unbuiltReader names a Kustomization that would get the edit of a file, but no HelmRelease.
func (h *takeover) unbuiltReader(name string) string {
	for _, c := range slices.Concat(h.clusters, h.others) {
		for _, ks := range c.Kustomizations() {
			if ks.Local && errors.Is(ks.Err, build.ErrOffline) && ks.MayRead(name) {
				return ks.Name() + " in " + c.Name
			}
		}
	}
	return ""
}

// asWritten finds an object of the cluster in its file.
func (c conversion) asWritten(id manifest.ID) (written manifest.Object, owner *build.Kustomization) {
	for _, ks := range c.Kustomizations() {
		if at := slices.IndexFunc(ks.Objects, func(object manifest.Object) bool { return object.ID() == id }); at >= 0 {
			if written, found := ks.AsWritten(ks.Objects[at]); found {
				return written, ks
			}
		}
	}
	return manifest.Object{}, nil
}

func (c conversion) commentsOf(object manifest.Object) []yamledit.Comment {
	written, owner := c.asWritten(object.ID())
	if owner == nil {
		return nil
	}
	data, _ := c.tree.ReadFile(written.File) // The build has read and split it.
	docs, _ := yamledit.Split(data)
	var text []byte
	for _, doc := range docs {
		if doc.Line <= written.Line {
			text = doc.Text
		}
	}
	return yamledit.Comments(text)
}

func (c conversion) convert(ks *build.Kustomization, chart, written manifest.Object) {
	release, dropped, err := c.FromK3s(chart, c.commentsOf)
	if err != nil {
		c.keep(ks, chart, err.Error())
		return
	}
	release.Position = written.Position
	for _, field := range dropped {
		c.Findings.Add(finding.SettingDropped.At(written.Locate("spec", field),
			"A HelmRelease has no counterpart for the %s of %s.", field, chart.ID()))
	}
	if !helm.IsPinned(release.Chart.Version) {
		c.Findings.Add(finding.ChartUnpinned.At(written.Locate("spec", "version"),
			"%s names no exact version. k3s upgrades only when the object changes, but Flux would upgrade at once, "+
				"and at each new release.",
			chart.ID()))
	}
	// The HelmRelease stays in the HelmChart's namespace, where its Secrets are.
	home := helm.Home{Namespace: chart.ID().Namespace, Manager: helm.K3sManager, Protected: true}
	home.Name = c.claim(fluxapi.HelmGroup, "HelmRelease", home.Namespace, release.Name)
	var text []byte
	key := repositoryKey{ks, home.Namespace, *release.Chart.Repository}
	home.Source = c.repositories[key]
	if home.Source == "" {
		home.Source = c.claim(fluxapi.SourceGroup, "HelmRepository", home.Namespace, release.Name)
		c.repositories[key], text = home.Source, key.Write(c.Writer, home, release.Chart.Comments)
	}
	documents, _ := release.Write(c.Writer, home, c.options)
	c.edits.add(c.tree, ks.Dir(), home.Name+"-release", append(text, documents...))
	c.markUnmanaged(written)
	c.awaitRelease(ks, home)
	c.releases[c.Name] = append(c.releases[c.Name], release)
	c.helmReleases[c.Name] = append(c.helmReleases[c.Name],
		fluxapi.ID(fluxapi.HelmGroup, "HelmRelease", home.Namespace, home.Name))
}

func (c conversion) claim(group, kind, namespace, preferred string) string {
	name := naming.Free(preferred, func(name string) bool {
		return !c.Objects[fluxapi.ID(group, kind, namespace, name)].Exists()
	})
	c.Objects[fluxapi.ID(group, kind, namespace, name)] = manifest.Object{Fields: value.Map{}}
	return name
}

// awaitRelease has the apps that depend on this one wait for its release too.
func (c conversion) awaitRelease(ks *build.Kustomization, home helm.Home) {
	awaited := slices.ContainsFunc(c.Kustomizations(), func(other *build.Kustomization) bool {
		return slices.Contains(other.DependsOn(), ks.ID())
	})
	if !awaited || ks.Spec.Wait || ks.IsRoot() {
		return
	}
	if written, found := ks.Parent.AsWritten(ks.Definition); found {
		check := value.Map{
			"apiVersion": fluxapi.HelmGroup + "/v2", "kind": "HelmRelease", "name": home.Name,
			"namespace": home.Namespace,
		}
		c.edits.object(written, func(object manifest.Object) manifest.Object {
			if !slices.ContainsFunc(value.At[value.List](object.Fields, "spec", "healthChecks"),
				func(other value.Value) bool {
					return value.Equal(other, check)
				}) {
				object.Fields = write.Append(object.Fields, []value.Map{check}, "spec", "healthChecks")
			}
			return object
		})
	}
}

func (h *takeover) prove(p *proof.Proof, t *proof.Transition) {
	t.Releases = h.releases[t.Name]
	adopted := sets.Set[helm.Key]{}
	for _, object := range t.After.Objects() {
		if kube.IsHelmRelease(object) {
			adopted.Insert(helm.KeyOf(object))
		}
	}
	t.Expected = func(change proof.Change) bool {
		id := change.Before.ID()
		switch {
		case kube.IsHelmChart(change.After) && adopted.Has(helm.KeyOfChart(change.After)) &&
			change.Only("metadata.annotations."+helm.Unmanaged):
			p.Permit("Marked unmanaged, so that k3s leaves the release alone", id.String())
		case fluxapi.IsKustomization(change.After) && change.Only("spec.healthChecks"):
			p.Permit("Waits for its HelmRelease", id.String())
		case change.After.Annotation(fluxapi.AdoptedFrom) == helm.K3sManager &&
			change.Only("metadata.annotations."+kube.FluxPrune):
			p.Permit("Can be pruned, now that its HelmChart is gone", id.String())
		case !change.After.Exists() && slices.Contains(h.retired[t.Name], id):
			p.Permit("Removed, as a HelmRelease has the release", id.String())
		default:
			return false
		}
		return true
	}
}
