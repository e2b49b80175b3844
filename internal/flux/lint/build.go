package lint

import (
	"errors"
	"path"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// builds traces a failed build back to its file, which kustomize's own message seldom names.
func (c checker) builds(ks *build.Kustomization) {
	if post := ks.Spec.PostBuild; post != nil && len(post.SubstituteFrom) > 0 {
		c.Add(finding.NotChecked.At(ks.Position("spec", "postBuild", "substituteFrom"),
			"%s takes variables from the cluster, so the fields that use them are not checked.", ks.Name()))
	}
	for _, use := range ks.Undefined() {
		found := finding.VariableUndefined.At(ks.Locate(use.Object),
			"%s uses %s, which the postBuild of %s does not define. Flux 2.9 fails on that, and older ones put in nothing.",
			use.ID(), use.Variable(), ks.Name())
		found = found.AsWarningIf(!c.flux.AtLeast(9))
		c.Add(found)
	}
	if slices.ContainsFunc(ks.Objects, func(object manifest.Object) bool { return object.APIVersion() == "" }) && !c.reportUnreadable(ks) {
		c.Add(finding.BuildFailed.At(ks.Position("spec", "path"), "%s builds an object without an apiVersion.", ks.Name()))
	}
	failure, failed := errors.AsType[*build.Error](ks.Err)
	if !failed {
		return
	}
	at := ks.At(failure.Position)
	switch {
	case errors.Is(failure, build.ErrOffline):
		if c.defined[ks.Source()] || c.unknown != "" {
			c.Add(finding.NotChecked.At(at, "%s is not checked: %s.", ks.Name(), failure.Reason))
		}
	case errors.Is(failure, build.ErrMissing):
		c.Add(finding.PathMissing.At(at, "%s does not build: %s.", ks.Name(), failure.Reason))
	case errors.Is(failure, build.ErrHelmCharts):
		c.Add(finding.BuildFailed.At(at, "%s does not build: %s.", ks.Name(), failure.Reason).WithFix("install the chart with a HelmRelease"))
	case errors.Is(failure, build.ErrLimit):
		c.Add(finding.BuildFailed.At(at, "%s is past agent2flux's limits: %s.", ks.Name(), failure.Reason).WithFix(build.LimitFix))
	case ks.Artifact == nil:
		// Its spec does not decode, which objects explains.
	case strings.Contains(failure.Reason, "already registered id") && c.reportDuplicates(ks), c.reportUnreadable(ks):
	default:
		if listings := ks.Inputs.Kustomizations; failure.File == "" && len(listings) > 0 {
			at = ks.At(finding.Position{File: listings[len(listings)-1], Line: 1})
		}
		c.Add(finding.BuildFailed.At(at, "%s does not build: %s.", ks.Name(), failure.Reason))
	}
}

func (c checker) reportDuplicates(ks *build.Kustomization) bool {
	var duplicates, repeats finding.List
	first := map[manifest.ID]manifest.Object{}
	for _, object := range ks.Written() {
		id := c.scopes.Place(object, "default").ID()
		object.Position = ks.At(object.Position)
		switch earlier, seen := first[id]; {
		case !seen:
			first[id] = object
		case earlier.Position == object.Position:
			repeats.Add(finding.DefinedTwice.At(object.Position, "%s includes this file twice, and with it %s.", ks.Name(), object.ID()).
				WithFix("list the file or its base once"))
		case spansClusters(ks, earlier, object):
			c.Add(finding.DefinedTwice.At(ks.Position("spec", "path"),
				"The root reads all of %s, where %s and %s look like the folders of two clusters. Both define %s, so it does not build.",
				ks.Dir(), path.Dir(earlier.File), path.Dir(object.File), object.ID()).
				WithFix("give each cluster a root of its own, as flux bootstrap --path does"))
			return true
		default:
			duplicates.Add(finding.DefinedTwice.At(object.Position,
				`%s is also defined in %s, so %s fails with "already registered id".`, object.ID(), earlier.Position, ks.Name()))
		}
	}
	// A base may well be included twice under two prefixes, so that is only the last guess.
	if len(duplicates) == 0 {
		duplicates = repeats
	}
	c.Add(duplicates...)
	return len(duplicates) > 0
}

func spansClusters(ks *build.Kustomization, one, other manifest.Object) bool {
	_, isListed := build.KustomizationIn(ks.Artifact, ks.Dir())
	above := path.Dir(path.Dir(one.File))
	areSiblings := above == path.Dir(path.Dir(other.File)) && path.Dir(one.File) != path.Dir(other.File)
	return ks.Parent == nil && !isListed && fluxapi.IsKustomization(one) && areSiblings &&
		(above == ks.Dir() || path.Base(above) == "clusters")
}

func (c checker) reportUnreadable(ks *build.Kustomization) bool {
	unreadable := ks.Unreadable()
	if ks.Err == nil { // kustomize passes on an object without an apiVersion, which Flux then refuses.
		unreadable = slices.DeleteFunc(slices.Clone(ks.Inputs.Resources), func(name string) bool {
			_, err := kube.ReadFile(ks.Artifact, name)
			return err == nil
		})
	}
	for _, name := range unreadable {
		_, err := kube.ReadFile(ks.Artifact, name)
		if syntax, ok := errors.AsType[*manifest.ParseError](err); ok {
			c.Add(finding.BuildFailed.At(ks.At(syntax.Position),
				"%s does not build, since this is not a Kubernetes manifest: %s.", ks.Name(), syntax.Reason).
				WithFix("fix the file, or keep it out of the build with a kustomization.yaml or a .sourceignore rule"))
		} else {
			c.Add(finding.BuildFailed.At(ks.At(finding.Position{File: name, Line: 1}),
				"%s does not build, since kustomize cannot read this file.", ks.Name()).WithFix(build.UnreadableFix))
		}
	}
	return len(unreadable) > 0
}
