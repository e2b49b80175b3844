package live

import (
	"context"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// leaving takes only the old deployer out of an object.
func leaving(live manifest.Object, deployer string) fields.Transfer {
	return fields.Transfer{Live: live, Drops: func(manager string) bool {
		return slices.Contains(kube.ManagersOf(deployer), manager)
	}}
}

// checkErasable blocks on an accepted loss that the server would refuse, since no apply of the app would then succeed.
func (in inspection) checkErasable(ctx context.Context) error {
	for _, o := range in.Objects {
		erased, kept := in.AcceptedLosses.Split(o.Built.ID(), o.LiveOnly)
		if len(erased) == 0 {
			continue
		}
		result, err := in.client.TryReplace(ctx, o.Applied, fields.Without(o.Applied, erased, kept).Fields)
		if err != nil {
			return err
		}
		if !result.Exists() {
			in.Refusals.Add(finding.LossRefused.At(o.Owner.Locate(o.Built),
				"The server refuses %s without %s, so erasing that would stop %s.",
				o.Built.ID(), words.List(fields.Names(erased)), o.Owner.Name()))
		}
	}
	return nil
}

// planChart lists the objects of an adopted release.
// helm-controller takes over no other manager, so only the old deployer goes.
func (a *adoption) planChart(ctx context.Context) error {
	if a.stored == nil {
		return nil
	}
	former := a.helmRelease.Annotation(fluxapi.AdoptedFrom)
	for _, object := range a.stored.Objects {
		live, err := a.client.Get(ctx, "", object.ID())
		if err != nil {
			return err
		}
		if !live.Exists() {
			continue
		}
		outsideChart := func(some []fields.Field) []fields.Field {
			return slices.DeleteFunc(some, func(f fields.Field) bool {
				return fields.ValueAt(object.Fields, f.Path) != nil
			})
		}
		// Until its first upgrade under Flux, the old deployer may own the chart's own fields too.
		byKubectl := outsideChart(fields.LiveOnly(live, ""))
		byAnyone := outsideChart(fields.LiveOnly(live, former))
		if erased, _ := a.AcceptedLosses.Split(object.ID(), slices.Concat(byKubectl, byAnyone)); len(erased) > 0 {
			a.Refusals.Add(finding.LossRefused.At(a.ks.Locate(a.helmRelease),
				"%s belongs to the chart of %s, so Flux cannot be made to erase %s.", object.ID(), a.key, erased[0]))
		}
		t := leaving(live, former)
		t.Keep = byKubectl
		a.Beside[a.ks] = append(a.Beside[a.ks], t)
	}
	return nil
}

// Transfer returns the object's hand-over. overridden are the managers that kustomize-controller takes over by a flag.
func (o *Object) Transfer(acceptedLosses fields.Selectors, overridden []string) fields.Transfer {
	t := leaving(o.Live, o.Owner.AdoptedFrom())
	t.Erase, t.Keep = acceptedLosses.Split(o.Built.ID(), o.LiveOnly)
	// Where ssa: Merge stays for good, kubectl may go on writing.
	if o.merges() && !o.Owner.Merges() && len(t.Erase) == 0 {
		return t
	}
	isOldDeployer := t.Drops
	t.Drops = func(manager string) bool {
		isOverridden := slices.ContainsFunc(overridden, func(prefix string) bool {
			return strings.HasPrefix(manager, prefix)
		})
		return isOldDeployer(manager) || isOverridden || fields.FluxTakesOver(manager)
	}
	return t
}
