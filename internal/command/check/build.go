package check

import (
	"errors"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// builds traces a failed build back to its file, which kustomize's own message seldom names.
func (c cluster) builds(u *build.Unit) {
	if post := u.Spec.PostBuild; post != nil && len(post.SubstituteFrom) > 0 {
		c.Add(finding.NotChecked.At(u.Position("spec", "postBuild", "substituteFrom"), "%s takes variables from the cluster, so the fields that use them are not checked.", u.Name()))
	}
	for _, use := range u.Undefined() {
		c.Add(finding.VariableUndefined.At(u.Locate(use.Object), "%s uses the variable %s, which the postBuild of %s does not define. Flux 2.9 fails on that, and older ones put in nothing.",
			use.ID(), use.Variable, u.Name()))
	}
	failure, failed := errors.AsType[*build.Error](u.Err)
	if !failed {
		return
	}
	at := failure.Position
	if at.File == "" {
		at = u.Position("spec", "path")
	}
	switch {
	case errors.Is(failure, build.ErrOffline):
		if c.defined[u.Source()] || c.partial {
			c.Add(finding.NotChecked.At(at, "%s is not checked: %s.", u.Name(), failure.Reason))
		}
	case errors.Is(failure, build.ErrMissing):
		c.Add(finding.PathMissing.At(at, "%s does not build: %s.", u.Name(), failure.Reason))
	case u.Artifact == nil:
		// Its spec does not decode, which fluxObjects explains.
	case strings.Contains(failure.Reason, "already registered id") && c.reportTwins(u), c.reportUnreadable(u):
	default:
		if listings := u.Inputs.Kustomizations; failure.File == "" && len(listings) > 0 {
			at = finding.Position{File: listings[len(listings)-1], Line: 1}
		}
		c.Add(finding.BuildFailed.At(at, "%s does not build: %s.", u.Name(), failure.Reason))
	}
}

func (c cluster) reportTwins(u *build.Unit) bool {
	var twins, repeats finding.List
	first := map[manifest.ID]manifest.Object{}
	for _, object := range u.Written() {
		id := c.scopes.Place(object, "default").ID()
		switch earlier, seen := first[id]; {
		case !seen:
			first[id] = object
		case earlier.Position == object.Position:
			repeats.Add(finding.DefinedTwice.At(object.Position, "%s includes this file twice, and with it %s.", u.Name(), object.ID()).WithFix("list the file or its base once"))
		default:
			twins.Add(finding.DefinedTwice.At(object.Position, `%s is also defined in %s, so %s fails with "already registered id".`, object.ID(), earlier.Position, u.Name()))
		}
	}
	// A base may well be included twice under two prefixes, so that is only the last guess.
	if len(twins) == 0 {
		twins = repeats
	}
	c.Add(twins...)
	return len(twins) > 0
}

func (c cluster) reportUnreadable(u *build.Unit) (found bool) {
	for _, name := range u.Inputs.Resources {
		_, err := kube.ReadFile(u.Artifact, name)
		if syntax, ok := errors.AsType[*manifest.ParseError](err); ok && !build.Reads(u.Artifact, name) {
			found = true
			c.Add(finding.BuildFailed.At(syntax.Position, "%s does not build, since this is not a Kubernetes manifest: %s.", u.Name(), syntax.Reason).
				WithFix("mend the file, or keep it out of the build with a kustomization.yaml or a .sourceignore rule"))
		} else if !build.Reads(u.Artifact, name) {
			found = true
			c.Add(finding.BuildFailed.At(finding.Position{File: name, Line: 1}, "%s does not build, since kustomize cannot read this file.", u.Name()).
				WithFix("look for a repeated key, a key that is not a string, or an empty list item"))
		}
	}
	return found
}
