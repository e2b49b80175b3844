package lint

import (
	"errors"
	"path"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (l linter) builds(ks *build.Kustomization) {
	if post := ks.Spec.PostBuild; post != nil && len(post.SubstituteFrom) > 0 {
		l.Add(finding.NotChecked.At(ks.Position("spec", "postBuild", "substituteFrom"),
			"%s takes variables from the cluster, so the fields that use them are not checked.", ks.Name()))
	}
	for _, found := range UndefinedVariables(ks) {
		l.Add(found.AsWarningIf(!l.Version.AtLeast(9)))
	}
	isOffline := errors.Is(ks.Err, build.ErrOffline)
	switch {
	case ks.Err == nil:
		l.Add(withoutAPIVersion(ks)...)
	case isOffline && !l.defined.Has(ks.Source()) && l.unknown == "":
		// The rule on sources tells that this one is missing.
	case isOffline && ks.Artifact == nil && l.forgetsRef(ks.Repository):
		// That has a rule of its own.
	case ks.Artifact == nil && !isOffline && !errors.Is(ks.Err, build.ErrLimit):
		// Its spec does not decode, which the rule on objects explains.
	default:
		l.Add(WhyUnbuilt(ks, l.scopes)...)
	}
}

// UndefinedVariables finds the variables that a Kustomization's postBuild has no value for.
func UndefinedVariables(ks *build.Kustomization) finding.List {
	var findings finding.List
	for _, use := range ks.Undefined() {
		findings.Add(finding.VariableUndefined.At(ks.Locate(use.Object),
			"%s uses %s, which the postBuild of %s does not define. "+
				"Flux 2.9 fails on that, and older ones put in nothing.",
			use.ID(), use.Variable(), ks.Name()))
	}
	return findings
}

// WhyUnbuilt traces a failed build back to its file, which kustomize's own message seldom names.
// It returns at least one finding.
func WhyUnbuilt(ks *build.Kustomization, scopes manifest.Scopes) finding.List {
	failure, isOurs := errors.AsType[*build.Error](ks.Err)
	if !isOurs {
		failure = &build.Error{Reason: ks.Err.Error()}
	}
	at := ks.At(failure.Position)
	say := func(code finding.Code, state string) finding.Finding {
		found := code.At(at, "%s %s: %s.", ks.Name(), state, failure.Reason)
		if failure.Fix != "" {
			return found.WithFix("%s", failure.Fix)
		}
		return found
	}
	const unbuilt = "does not build"
	switch {
	case errors.Is(failure, build.ErrOffline):
		return finding.List{say(finding.NotChecked, "is not checked")}
	case errors.Is(failure, build.ErrMissing):
		return finding.List{say(finding.PathMissing, unbuilt)}
	case failure.Fix != "":
		return finding.List{say(finding.BuildFailed, unbuilt)}
	case errors.Is(failure, build.ErrLimit):
		return finding.List{say(finding.BuildFailed, "is past agent2flux's limits").WithFix(build.LimitFix)}
	}
	if strings.Contains(failure.Reason, "already registered id") {
		if found := duplicates(ks, scopes); len(found) > 0 {
			return found
		}
	}
	if found := unreadable(ks, ks.Unreadable()); len(found) > 0 {
		return found
	}
	for _, p := range patchesOf(ks) {
		if at, reason := p.syntaxError(); reason != "" {
			return finding.List{
				finding.BuildFailed.At(at, "%s does not build, since this patch is no valid YAML: %s.",
					ks.Name(), reason).WithFix("look at the indentation and the quotes"),
			}
		}
		if reason, fix := p.flaw(); reason != "" {
			return finding.List{
				finding.BuildFailed.At(p.at, "%s does not build, since this patch %s.", ks.Name(), reason).
					WithFix("%s", fix),
			}
		}
	}
	return finding.List{atItsItem(ks, failure, say(finding.BuildFailed, unbuilt))}
}

// atItsItem moves a finding that has no line of its own to the item of a kustomization that causes it.
func atItsItem(ks *build.Kustomization, failure *build.Error, found finding.Finding) finding.Finding {
	listing := failure.File
	if listings := ks.Inputs.Kustomizations; listing == "" && len(listings) > 0 {
		listing = listings[len(listings)-1]
	}
	if failure.Line > 1 || ks.Artifact == nil {
		return found
	}
	found.Position = ks.At(finding.Position{File: listing, Line: 1})
	if fields := misreadIn(ks, listing); len(fields) > 0 && strings.Contains(failure.Reason, "unknown field") {
		found.Position = fields[0].at
		return found.WithSentence("%s", strings.TrimSpace(fields[0].hint()))
	}
	culprit, isFound := blame(ks, listing)
	if !isFound {
		return found
	}
	found.Position = culprit.position(ks)
	if reason, fix := culprit.mistake(); reason != "" {
		return finding.BuildFailed.At(found.Position, "%s does not build, since %s.", ks.Name(), reason).
			WithFix("%s", fix)
	}
	return found
}

// withoutAPIVersion finds an object that kustomize passes on, and that Flux then refuses.
func withoutAPIVersion(ks *build.Kustomization) finding.List {
	if lists.Every(ks.Objects, func(object manifest.Object) bool { return object.APIVersion() != "" }) {
		return nil
	}
	files := lists.Filter(ks.Inputs.Resources, func(name string) bool {
		_, err := kube.ReadFile(ks.Artifact, name)
		return err != nil
	})
	if len(files) > 0 {
		return unreadable(ks, files)
	}
	return finding.List{
		finding.BuildFailed.At(ks.Position("spec", "path"), "%s builds an object without an apiVersion.", ks.Name()),
	}
}

func duplicates(ks *build.Kustomization, scopes manifest.Scopes) finding.List {
	var twice, repeats finding.List
	first := map[manifest.ID]manifest.Object{}
	for _, object := range ks.Written() {
		id := scopes.Place(object, "default").ID()
		object.Position = ks.At(object.Position)
		switch earlier, seen := first[id]; {
		case !seen:
			first[id] = object
		case earlier.Position == object.Position:
			repeats.Add(finding.DefinedTwice.At(object.Position, "%s includes this file twice, and with it %s.",
				ks.Name(), object.ID()).
				WithFix("list the file or its base once"))
		case spansClusters(ks, earlier, object):
			return finding.List{finding.DefinedTwice.At(ks.Position("spec", "path"),
				"The root reads all of %s, where %s and %s look like the folders of two clusters. "+
					"Both define %s, so it does not build.",
				ks.Dir(), path.Dir(earlier.File), path.Dir(object.File), object.ID()).
				WithFix("give each cluster a root of its own, as flux bootstrap --path does")}
		default:
			twice.Add(finding.DefinedTwice.At(object.Position,
				`%s is also defined in %s, so %s fails with "already registered id".`,
				object.ID(), earlier.Position, ks.Name()))
		}
	}
	// A base may well be included twice under two prefixes, so that is only the last guess.
	if len(twice) == 0 {
		return repeats
	}
	return twice
}

func spansClusters(ks *build.Kustomization, one, other manifest.Object) bool {
	_, isListed := build.KustomizationIn(ks.Artifact, ks.Dir())
	above := path.Dir(path.Dir(one.File))
	areSiblings := above == path.Dir(path.Dir(other.File)) && path.Dir(one.File) != path.Dir(other.File)
	return ks.IsRoot() && !isListed && fluxapi.IsKustomization(one) && areSiblings &&
		(above == ks.Dir() || path.Base(above) == "clusters")
}

func unreadable(ks *build.Kustomization, files []string) finding.List {
	var findings finding.List
	for _, name := range files {
		_, err := kube.ReadFile(ks.Artifact, name)
		if syntax, ok := errors.AsType[*manifest.ParseError](err); ok {
			findings.Add(finding.BuildFailed.At(ks.At(syntax.Position),
				"%s does not build, since this is not a Kubernetes manifest: %s.", ks.Name(), syntax.Reason).
				WithFix("fix the file, or keep it out of the build with a kustomization.yaml or a .sourceignore rule"))
		} else {
			findings.Add(finding.BuildFailed.At(ks.At(finding.Position{File: name, Line: 1}),
				"%s does not build, since kustomize cannot read this file.", ks.Name()).WithFix(build.UnreadableFix))
		}
	}
	return findings
}
