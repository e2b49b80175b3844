package migration

import (
	"cmp"
	"strconv"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The checks here ask whether the Flux that is already there would get the merge, and could apply it.

func (c *cluster) locateSource(path ...string) finding.Position {
	return cmp.Or(c.root.Source.Locate(path...), c.root.Position())
}

// checkSource makes sure that the root reads this project's migrated branch.
func (a *attempt) checkSource(c *cluster) {
	root, source := c.definition(), c.repository()
	switch {
	case c.kind == fresh:
		return
	case c.sourceID().Kind != "GitRepository" || c.sourceID().Namespace != root.ID().Namespace ||
		value.Get(root.Fields, "spec", "kubeConfig") != nil:
		c.findings.Add(finding.FluxRootUnclear.At(c.root.Position(),
			"Flux's root for %s must read a GitRepository in its own namespace, and apply to its own cluster.", c.name).
			WithFix("bootstrap Flux from this project, " +
				"or choose another folder with --clusters-dir and add that to Flux yourself"))
		return
	case !source.Exists():
		c.assume("The source of Flux's root in %s is not in this repository, and is taken to deliver this commit.",
			c.name)
		return
	}
	if value.At[bool](root.Fields, "spec", "suspend") || value.At[bool](source.Fields, "spec", "suspend") {
		c.neverSeesTheMerge(c.root.Position(), "Flux's root for %s, or its source, is suspended", c.name)
	}
	if value.Get(source.Fields, "spec", "verify") != nil {
		c.assume("Flux in %s takes only signed commits, and the merge is not made yet.", c.name)
	}
	if value.Get(source.Fields, "spec", "include") != nil {
		c.assume("The source of Flux's root in %s includes other repositories, which were not read.", c.name)
	}
	a.checkProject(c, source)
	a.checkBranch(c, source)
}

func (c *cluster) neverSeesTheMerge(at finding.Position, format string, args ...any) {
	c.findings.Add(finding.FluxSourceDiffers.At(at, format+", so it would never see the merge.", args...))
}

func (a *attempt) checkProject(c *cluster, source manifest.Object) {
	project, sameGitLab := a.project.PathIn(source.Text("spec", "url"))
	known := a.projectPath()
	switch _, notNumeric := strconv.Atoi(known); {
	case project == "" || build.Unresolved(project):
		c.assume("The URL that Flux in %s reads is taken to be this project's.", c.name)
	case known == "" || notNumeric == nil:
		c.assume("Flux in %s reads the project %s, which is taken to be this one.", c.name, project)
	case strings.HasSuffix(strings.ToLower(project), strings.ToLower("/"+known)):
		c.assume("Flux in %s reads %s, which is taken to be this project on a GitLab under a URL path.",
			c.name, project)
	case !a.project.Is(project) && !strings.EqualFold(project, known):
		c.neverSeesTheMerge(c.locateSource("spec", "url"),
			"Flux's root for %s reads the project %s, and this is %s", c.name,
			project, known)
	case !sameGitLab && a.project.GitLabURL != "":
		c.assume("Flux in %s reads this project's path on another host, which is taken to be the same GitLab.", c.name)
	}
}

func (a *attempt) checkBranch(c *cluster, source manifest.Object) {
	branch, pinned := fluxapi.Follows(source)
	switch base := a.found.BaseBranch; {
	case build.Unresolved(branch) || c.root.Instance != nil && c.root.Instance.Text("spec", "sync", "ref") == "":
		c.assume("The branch that Flux in %s follows is taken to be this one.", c.name)
	case base == "" && pinned != "":
		c.neverSeesTheMerge(c.locateSource("spec", "ref"), "Flux's root for %s reads %s", c.name, pinned)
	case base == "":
		c.assume("Flux in %s follows the branch %s, which is taken to be this one.", c.name, branch)
	case branch != base:
		c.move = &branchMove{from: branch, pinned: pinned}
	}
}

// checkRights blocks where Flux is locked down, and the root has no account to pass on.
func (c *cluster) checkRights() {
	controllers := []string{fluxapi.KustomizeController}
	if len(c.releases) > 0 {
		controllers = append(controllers, fluxapi.HelmController)
	}
	for _, controller := range controllers {
		accounts := c.root.Flags(c.before.Root, controller, fluxapi.DefaultAccountFlag)
		if len(accounts) > 0 && c.flux.ServiceAccount == "" {
			c.findings.Add(finding.FluxLockdown.At(c.root.Position(),
				"In %s, %s acts as the account %s unless it is told another, and the root names none.",
				c.name, controller, accounts[0]))
		}
	}
	for _, object := range c.applied {
		if c.kind == fresh && object.ID() == kube.NamespaceID(c.flux.Namespace) {
			c.findings.Add(finding.BootstrapOwns.At(object.Position,
				"flux bootstrap will apply %s too, so two Kustomizations will own it.", object.ID()))
		}
	}
}

// checkTransforms blocks where a root among the manifests changes them in a way that the apps do not take over.
func (c *cluster) checkTransforms() {
	if c.kind != bridged {
		return
	}
	root := c.before.Root
	spec := root.Spec
	transforms := len(spec.Patches)+len(spec.Images)+len(spec.Components) > 0 ||
		spec.TargetNamespace+spec.NamePrefix+spec.NameSuffix != ""
	if !transforms && spec.CommonMetadata == nil {
		return
	}
	owned := lists.Filter(c.applied, func(object manifest.Object) bool { return root.Reads(object) })
	plain, plainErr := build.Transform(owned, kustomizev1.KustomizationSpec{})
	spec.PostBuild = nil
	changed, err := build.Transform(owned, spec)
	for i, object := range changed {
		changed[i] = root.WithCommonMetadata(object)
	}
	differing := proof.Diff(plain, changed).Names()
	if plainErr != nil || err == nil && len(differing) == 0 {
		return // The proof reports what does not build.
	}
	c.findings.Add(finding.FluxRootUnclear.At(c.root.Position(),
		"Flux's root changes %s as it applies them, so Flux and the agent did not apply the same objects.",
		cmp.Or(words.List(differing), "the manifests")).
		WithFix("write the result of the root's patches, images, names and commonMetadata into the manifests, " +
			"and take those off the root"))
}

func (c *cluster) checkVersion(version fluxapi.Version) {
	if !version.Supported() {
		c.findings.Add(finding.FluxTooOld.At(c.root.Position(),
			"Flux %s is older than 2.3, the first that serves all that agent2flux writes.", version))
	}
	for _, release := range c.releases {
		if release.NoHistory && version.Supported() && !version.AtLeast(4) {
			c.findings.Add(finding.FluxTooOld.At(release.Position,
				"%s must be installed over Argo CD's objects, which Flux can do from 2.4, and this is %s.",
				release.Name, version).About(release.Key()))
		}
	}
	for _, source := range c.sources {
		if len(source.Settings.Ignore) > 0 && !version.AtLeast(fluxapi.IgnoreSince) {
			c.findings.Add(finding.FluxTooOld.At(source.Position,
				"%s ignores differences, which a Kustomization can do from Flux 2.9, and this is %s.",
				source.Name, version).
				About(finding.Subject(source.Name)))
		}
	}
}
