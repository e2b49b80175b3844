package build

import (
	"cmp"
	"net/url"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// artifact is what a source delivers. Its tree is nil if that is not at hand.
type artifact struct {
	tree *filetree.Tree
	// local is set when it is the walker's tree. Otherwise homes has the paths of the files that are copied from there.
	local bool
	homes map[string]string
}

func (a artifact) home(name string) string {
	if a.local {
		return name
	}
	return a.homes[name]
}

type artifactKey struct {
	tree    *filetree.Tree
	filters string
}

func (c *walk) findSource(ks *Kustomization) bool {
	if ks.Err == nil {
		var found artifact
		found, ks.Err = c.artifactOf(ks.Source())
		ks.Artifact = found.tree
		ks.Local = found.local
		ks.homes = found.homes
		ks.Repository = c.objects[ks.Source()]
	}
	return ks.Artifact != nil || ks.Err != nil
}

func (c *walk) artifactOf(source manifest.ID) (_ artifact, err error) {
	if source.Kind == fluxapi.ExternalArtifact && source != c.own {
		return c.generate(source)
	}
	repository, defined := c.objects[source]
	key := artifactKey{c.Tree, filters(repository)}
	isOwn := source == c.own || defined && source.Kind == c.own.Kind && sameRevision(repository, c.objects[c.own])
	if !isOwn {
		if !fluxapi.IsGitRepository(repository) || c.Sources == nil {
			return artifact{}, nil
		}
		if key.tree, err = c.Sources(repository); err != nil {
			return artifact{}, &Error{Reason: "its source cannot be read: " + err.Error(), kind: ErrOffline}
		} else if key.tree == nil {
			return artifact{}, nil
		}
	}
	if c.artifacts[key].tree == nil {
		found := artifact{local: isOwn}
		if found.tree, err = ArtifactFrom(key.tree, repository); err != nil {
			return found, errorIn("", err)
		}
		if isOwn && c.Packed != "" {
			found = found.below(c.Packed)
		}
		c.artifacts[key] = found
	}
	return c.artifacts[key], nil
}

// ArtifactOf returns the files of any of a root's sources, or nil if they are not at hand.
func (ks *Kustomization) ArtifactOf(source manifest.ID) *filetree.Tree {
	found, _ := ks.walk.artifactOf(source)
	return found.tree
}

// SameProject compares two sources by their paths, since one GitLab has several schemes and may have
// several host names.
func SameProject(a, b manifest.Object) bool {
	project := func(repository manifest.Object) string {
		address, err := url.Parse(repository.Text("spec", "url"))
		if err != nil {
			address = &url.URL{Path: repository.Text("spec", "url")}
		}
		return strings.TrimSuffix(strings.Trim(address.Path, "/"), ".git")
	}
	return strings.EqualFold(project(a), project(b))
}

func sameRevision(a, b manifest.Object) bool {
	branch, pinned := fluxapi.Follows(a)
	otherBranch, otherPinned := fluxapi.Follows(b)
	return SameProject(a, b) && branch == otherBranch && pinned == otherPinned
}

// Source identifies what the Kustomization reads.
func (ks *Kustomization) Source() manifest.ID {
	ref := ks.Spec.SourceRef
	return fluxapi.ID(fluxapi.SourceGroup, ref.Kind, cmp.Or(ref.Namespace, ks.ID().Namespace), ref.Name)
}
