package migration

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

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

// builtRoot returns nil for a root that has nothing to build yet.
func (c cluster) builtRoot() *build.Kustomization {
	if len(c.before) == 0 {
		return nil
	}
	return c.before[0]
}

// definition returns the root's Kustomization after its own patches.
func (c cluster) definition() manifest.Object {
	if root := c.builtRoot(); root != nil {
		return root.Definition
	}
	return c.root.Kustomization
}

// repository returns the root's source after its own patches. It has no fields if that is not in the repository.
func (c cluster) repository() manifest.Object {
	if root := c.builtRoot(); root != nil {
		return root.Repository
	}
	return c.root.Source
}

func (c cluster) locateSource(path ...string) finding.Position {
	return cmp.Or(c.root.Source.Locate(path...), c.root.Position())
}

// checkSource makes sure that the root reads this project's migrated branch.
func (in input) checkSource(c cluster) (cluster, finding.List) {
	root, source := c.definition(), c.repository()
	var findings finding.List
	doubt := func(format string, args ...any) { c.notCovered = append(c.notCovered, fmt.Sprintf(format, args...)) }
	differs := func(at finding.Position, format string, args ...any) {
		findings.Add(finding.FluxSourceDiffers.At(at, "%s, so it would never see the merge.", fmt.Sprintf(format, args...)))
	}
	switch {
	case !c.root.Exists():
		return c, nil
	case c.source.Kind != "GitRepository" || c.source.Namespace != c.Flux.Namespace || value.Get(root.Fields, "spec", "kubeConfig") != nil:
		return c, finding.List{finding.FluxRootUnclear.At(c.root.Position(),
			"Flux's root for %s must read a GitRepository in its own namespace, and apply to its own cluster.", c.Name).
			WithFix("bootstrap Flux from this project, or choose another folder with --clusters-dir and add that to Flux yourself")}
	case source.Fields == nil:
		doubt("The source of Flux's root in %s is not in this repository, and is taken to deliver this commit.", c.Name)
		return c, nil
	}
	if value.At[bool](root.Fields, "spec", "suspend") || value.At[bool](source.Fields, "spec", "suspend") {
		differs(c.root.Position(), "Flux's root for %s, or its source, is suspended", c.Name)
	}
	if value.Get(source.Fields, "spec", "verify") != nil {
		doubt("Flux in %s takes only signed commits, and the merge is not made yet.", c.Name)
	}
	if value.Get(source.Fields, "spec", "include") != nil {
		doubt("The source of Flux's root in %s includes other repositories, which were not read.", c.Name)
	}
	project, sameGitLab := in.project.PathIn(source.Text("spec", "url"))
	known := cmp.Or(in.project.Path, in.found.Project)
	switch _, notNumeric := strconv.Atoi(known); {
	case project == "" || build.Unresolved(project):
		doubt("The URL that Flux in %s reads is taken to be this project's.", c.Name)
	case known == "" || notNumeric == nil:
		doubt("Flux in %s reads the project %s, which is taken to be this one.", c.Name, project)
	case strings.HasSuffix(strings.ToLower(project), strings.ToLower("/"+known)):
		doubt("Flux in %s reads %s, which is taken to be this project on a GitLab under a URL path.", c.Name, project)
	case !in.project.Is(project) && !strings.EqualFold(project, known):
		differs(c.locateSource("spec", "url"), "Flux's root for %s reads the project %s, and this is %s", c.Name,
			project, known)
	case !sameGitLab && in.project.GitLabURL != "":
		doubt("Flux in %s reads this project's path on another host, which is taken to be the same GitLab.", c.Name)
	}
	branch, pinned := fluxapi.Follows(source)
	switch base := in.found.BaseBranch; {
	case build.Unresolved(branch) || c.root.Instance != nil && c.root.Instance.Text("spec", "sync", "ref") == "":
		doubt("The branch that Flux in %s follows is taken to be this one.", c.Name)
	case base == "" && pinned != "":
		differs(c.locateSource("spec", "ref"), "Flux's root for %s reads %s", c.Name, pinned)
	case base == "":
		doubt("Flux in %s follows the branch %s, which is taken to be this one.", c.Name, branch)
	case branch != base:
		c.repointed = true
		findings.Add(finding.FluxBranchDiffers.At(c.root.Position(),
			"Flux follows %s, but this migrates %s. Flux would never see the merge, and the two may hold different manifests.",
			cmp.Or(pinned, "the branch "+branch), base))
	}
	return c, findings
}

// checkRights blocks where Flux is locked down, and the root has no account to pass on.
func (c cluster) checkRights() finding.List {
	controllers := []string{fluxapi.KustomizeController}
	if len(c.releases) > 0 {
		controllers = append(controllers, fluxapi.HelmController)
	}
	var findings finding.List
	for _, controller := range controllers {
		if accounts := c.root.Flags(c.builtRoot(), controller, fluxapi.DefaultAccountFlag); len(accounts) > 0 && c.Flux.ServiceAccount == "" {
			findings.Add(finding.FluxLockdown.At(c.root.Position(),
				"In %s, %s acts as the account %s unless it is told another, and the root names none.", c.Name, controller, accounts[0]))
		}
	}
	for _, object := range c.applied {
		if !c.root.Exists() && object.ID() == kube.NamespaceID(c.Flux.Namespace) {
			findings.Add(finding.BootstrapOwns.At(object.Position,
				"flux bootstrap will apply %s too, so two Kustomizations will own it.", object.ID()))
		}
	}
	return findings
}

// checkTransforms blocks where a root among the manifests changes them in a way that the apps do not take over.
func (c cluster) checkTransforms() finding.List {
	root := c.builtRoot()
	if c.Flux.Bridge == nil {
		return nil
	}
	spec := root.Spec
	transforms := len(spec.Patches)+len(spec.Images)+len(spec.Components) > 0 || spec.TargetNamespace+spec.NamePrefix+spec.NameSuffix != ""
	if !transforms && spec.CommonMetadata == nil {
		return nil
	}
	owned := slices.DeleteFunc(slices.Clone(c.applied), func(object manifest.Object) bool { return !root.Reads(object) })
	plain, plainErr := build.Transform(owned, kustomizev1.KustomizationSpec{})
	spec.PostBuild = nil
	changed, err := build.Transform(owned, spec)
	for i, object := range changed {
		changed[i] = root.WithCommonMetadata(object)
	}
	differing := proof.Diff(plain, changed).Names()
	if plainErr != nil || err == nil && len(differing) == 0 {
		return nil // The proof reports what does not build.
	}
	return finding.List{finding.FluxRootUnclear.At(c.root.Position(),
		"Flux's root changes %s as it applies them, so Flux and the agent did not apply the same objects.",
		cmp.Or(words.List(differing), "the manifests")).
		WithFix("write the result of the root's patches, images, names and commonMetadata into the manifests, and take those off the root")}
}
