package migration

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// rehearse renders a release's chart, says what adoption would do to its objects,
// and decides whether Flux follows its commits.
func (a *attempt) rehearse(ctx context.Context, r helm.Release) (helm.Release, finding.List, error) {
	if r.Chart.Tree == nil {
		return r, mayResetIgnored(r), nil
	}
	r.SkipSchema = r.SkipSchema || render.InGit(r.Chart.Tree, r.Chart.Name).SchemaRefersElsewhere()
	rehearsal, err := r.Rehearse(ctx, a.announce)
	var adopted, upgraded, suffixed render.Output
	if err == nil {
		adopted, err = rehearsal.Adopt(ctx, r)
	}
	upgraded = adopted
	if err == nil && r.NoHistory {
		upgraded, err = rehearsal.Upgrade(ctx, r)
	}
	if helm.MustStop(err) {
		return r, nil, r.StoppedAt(err)
	} else if err != nil {
		return r, notRendered(r, err), nil
	}
	r.Rehearsal = rehearsal
	following := r
	following.FollowsCommits = true
	if suffixed, err = rehearsal.Repeat(ctx, following); helm.MustStop(err) {
		return r, nil, r.StoppedAt(err)
	}
	// A chart that fails with the suffix loses every object here.
	versioned := proof.Diff(rehearsal.Running.Objects, suffixed.Objects)
	unstable := proof.Unstable(r, adopted)
	later := proof.Diff(adopted.Objects, upgraded.Objects)
	r.FollowsCommits = r.Chart.IsOnBranch() && len(versioned)+len(unstable)+len(later) == 0
	return r, slices.Concat(
		aboutUnstable(r, unstable), aboutLater(r, later), aboutVersion(r, versioned, slices.Concat(unstable, later)),
		resetsIgnored(r, adopted.Objects), aboutObjects(r, adopted), aboutInstallHooks(r, adopted, upgraded),
	), nil
}

func aboutObjects(r helm.Release, adopted render.Output) finding.List {
	var findings finding.List
	for _, object := range adopted.Misread {
		findings.Add(finding.ChartMisread.At(r.Locate(object),
			"The chart of %s renders %s with a repeated key, a bare date, or a bare yes or no. "+
				"Flux passes it through kustomize, which refuses or changes those.", r.Key(), object.ID()))
	}
	for _, hook := range adopted.Hooks {
		if !r.NoHistory {
			findings.Add(finding.ChartHook.At(r.Locate(hook), "Adopting %s runs its hook %s.", r.Key(), hook.ID()))
		}
	}
	for _, object := range adopted.Objects {
		if r.NoHistory && object.Annotation("argocd.argoproj.io/hook") != "" {
			findings.Add(finding.ArgoUnsupported.At(r.Locate(object),
				"The chart of %s renders %s as a hook of Argo CD's. Flux would apply it as an ordinary object.",
				r.Key(), object.ID()))
		}
	}
	return findings
}

// aboutInstallHooks warns of the hooks that ran at each sync. For Argo CD, every render is an install.
func aboutInstallHooks(r helm.Release, installed, upgraded render.Output) finding.List {
	var findings finding.List
	for _, hook := range installed.Hooks {
		if !slices.Contains(lists.Map(upgraded.Hooks, manifest.Object.ID), hook.ID()) {
			findings.Add(finding.SettingDropped.At(r.Locate(hook),
				"Argo CD runs the install hook %s of %s at every sync. Flux will not run it again.",
				hook.ID(), r.Key()).
				WithFix("if it must run at each deploy, add pre-upgrade or post-upgrade to its helm.sh/hook").
				AsWarning())
		}
	}
	return findings
}

// aboutLater warns of a chart that tells an install from an upgrade. For Argo CD, every render is an install.
func aboutLater(r helm.Release, later proof.Changes) finding.List {
	var findings finding.List
	for _, change := range later {
		found := finding.ChartUnstable.At(r.Locate(change.Object()),
			"Argo CD renders %s as an install. Flux's first upgrade of it %s.",
			r.Key(), change.Says()).
			WithFix("take .Release.IsInstall, .Release.IsUpgrade and .Release.Revision out of the template")
		found = found.AsWarning()
		findings.Add(found)
	}
	return findings
}

func notRendered(r helm.Release, err error) finding.List {
	failure, _ := errors.AsType[*render.Error](err) // Anything else has stopped the run.
	findings := mayResetIgnored(r)
	findings.Add(finding.ChartNotRendered.At(r.Locate(manifest.Object{Position: failure.Position}),
		"The chart of %s does not render offline: %v.", r.Key(), err))
	if r.Chart.IsOnBranch() {
		findings.Add(finding.ChartVersionChanges.At(r.Position,
			"Flux does not follow the commits of %s, as that may restart its pods. "+
				"An edit of a template needs a new chart version.", r.Chart.Name))
	}
	return findings
}

func aboutVersion(r helm.Release, versioned, unstable proof.Changes) finding.List {
	var findings finding.List
	if r.Chart.IsOnBranch() && !r.FollowsCommits {
		edited := "a template"
		if r.HasValuesFiles() {
			edited += ", or of a values file beside the chart,"
		}
		findings.Add(finding.ChartVersionChanges.At(r.Position,
			"Flux does not follow the commits of %s, since each would change %s. "+
				"An edit of %s needs a new chart version.",
			r.Chart.Name, words.List(lists.SortedSet(slices.Concat(versioned, unstable).Names())), edited))
	}
	if r.HasValuesFiles() && len(versioned) > 0 {
		found := finding.ChartUnstable.At(r.Position,
			"For the values files beside it, Flux appends a number to the version of %s, "+
				"which changes %s.", r.Chart.Name,
			words.List(versioned.Names())).
			WithFix("move those values to this repository")
		found = found.AsWarningIf(!slices.ContainsFunc(versioned, disrupts))
		findings.Add(found)
	}
	return findings
}

// disrupts reports whether a change loses an object, alters a Secret's data or replaces pods.
func disrupts(change proof.Change) bool {
	return !change.After.Exists() || change.Restarts() || kube.IsSecret(change.After) && change.Before.Exists() &&
		!change.Only("metadata")
}

func aboutUnstable(r helm.Release, unstable proof.Changes) finding.List {
	var findings finding.List
	for _, change := range unstable {
		object := change.Object()
		found := finding.ChartUnstable.At(r.Locate(object), "Adoption renders %s again, which %s.",
			r.Key(), change.Says())
		if at := slices.IndexFunc(change.Fields, isData); at >= 0 && kube.IsSecret(object) {
			found = found.WithFix("pin it: give the chart the running value, which %s prints; "+
				"or keep it in the template, under data, with "+
				`{{ dig "data" %q (NEW_VALUE | b64enc) (lookup "v1" "Secret" %q %q) }}`,
				runbook.Kubectl("get", object.ID(), "--output=yaml"),
				strings.TrimPrefix(change.Fields[at], "data."), object.ID().Namespace, object.ID().Name)
		}
		// With selfHeal, Argo CD writes each new render too, unless it ignores the difference.
		found = found.AsWarningIf(!disrupts(change) ||
			r.NoHistory && r.DriftCorrection && !r.Suspend && len(kube.IgnoredPaths(r.Ignore, object)) == 0)
		findings.Add(found)
	}
	return findings
}

func isData(field string) bool { return strings.HasPrefix(field, "data.") }

// resetsIgnored names the ignored fields that the chart renders. driftDetection.ignore does not reach an install.
func resetsIgnored(r helm.Release, objects []manifest.Object) finding.List {
	var findings finding.List
	for _, object := range objects {
		rendered := slices.DeleteFunc(kube.IgnoredPaths(r.Ignore, object), func(pointer string) bool {
			// What a Secret keeps through lookup is the live value, and what it does not keep is reported as unstable.
			return value.Get(object.Fields, fields.StepsOf(pointer)...) == nil ||
				r.Rehearsal.Running.LooksUp && kube.IsSecret(object)
		})
		if len(rendered) > 0 {
			findings.Add(finding.IgnoredFieldReset.At(r.Locate(object),
				"Argo CD ignores %s of %s. The install that adopts it resets that to the chart's value.",
				words.List(rendered), object.ID()))
		}
	}
	return findings
}

func mayResetIgnored(r helm.Release) finding.List {
	var pointers []string
	for _, rule := range r.Ignore {
		for _, pointer := range value.At[value.List](rule, "paths") {
			pointers = append(pointers, value.At[string](pointer))
		}
	}
	if len(pointers) == 0 {
		return nil
	}
	found := finding.IgnoredFieldReset.At(r.Position,
		"Argo CD ignores %s in %s. Where the chart renders that, the install that adopts it resets it.",
		words.List(pointers), r.Key())
	found = found.AsWarning()
	return finding.List{found}
}
