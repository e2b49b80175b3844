package live

import (
	"context"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// planHandOver lists the objects of each migrated app that Flux has adopted in full.
func (in inspection) planHandOver() {
	in.HandOver.Apps = map[string][]fields.Transfer{}
	for _, ks := range in.apps() {
		if ks.AdoptedFrom() != "" && ks.Err == nil && !in.Cluster.Planned && !in.unadopted[ks] {
			in.HandOver.Apps[ks.Name()] = in.beside[ks]
		}
	}
	overridden := in.overriddenManagers()
	for _, s := range in.subjects {
		transfers, isAdopted := in.HandOver.Apps[s.Owner.Name()]
		switch {
		case !isAdopted || s.Live.Fields == nil:
		case s.state() != report.Adopted || !fields.IsAppliedByFlux(s.Live):
			delete(in.HandOver.Apps, s.Owner.Name())
		default:
			in.HandOver.Apps[s.Owner.Name()] = append(transfers, in.transferOf(s, overridden))
		}
	}
}

func (in inspection) transferOf(s *Subject, overridden []string) fields.Transfer {
	t := leaving(s.Live, s.Owner.AdoptedFrom())
	t.Erase, t.Keep = in.AcceptedLosses.Split(s.Built.ID(), s.LiveOnly)
	// Where ssa: Merge stays for good, kubectl may go on writing.
	if s.merges() && !s.Owner.Merges() && len(t.Erase) == 0 {
		return t
	}
	isOldDeployer := t.Drops
	t.Drops = func(manager string) bool {
		isOverridden := slices.ContainsFunc(overridden, func(prefix string) bool { return strings.HasPrefix(manager, prefix) })
		return isOldDeployer(manager) || isOverridden || fields.FluxTakesOver(manager)
	}
	return t
}

// leaving takes only the old deployer out of an object.
func leaving(live manifest.Object, deployer string) fields.Transfer {
	return fields.Transfer{Live: live, Drops: func(manager string) bool { return slices.Contains(kube.ManagersOf(deployer), manager) }}
}

// checkErasable blocks on an accepted loss that the server would refuse, which would jam the app.
func (in inspection) checkErasable(ctx context.Context) error {
	for _, s := range in.subjects {
		erased, kept := in.AcceptedLosses.Split(s.Built.ID(), s.LiveOnly)
		if len(erased) == 0 {
			continue
		}
		result, err := in.client.TryReplace(ctx, s.Applied, fields.Without(s.Applied, erased, kept).Fields)
		if err != nil {
			return err
		}
		if result.Fields == nil {
			in.Refusals.Add(finding.LossRefused.At(s.Owner.Locate(s.Built),
				"The server refuses %s without %s, so erasing that would stop %s.", s.Built.ID(), words.List(fields.Names(erased)), s.Owner.Name()))
		}
	}
	return nil
}

// planChart lists the objects of an adopted release. helm-controller takes over no other manager, so only the old deployer goes.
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
		if live.Fields == nil {
			continue
		}
		outsideChart := func(some []fields.Field) []fields.Field {
			return slices.DeleteFunc(some, func(f fields.Field) bool { return fields.ValueAt(object.Fields, f.Path) != nil })
		}
		// Until its first upgrade under Flux, the old deployer may own the chart's own fields too.
		byKubectl, byAnyone := outsideChart(fields.LiveOnly(live, "")), outsideChart(fields.LiveOnly(live, former))
		if erased, _ := a.AcceptedLosses.Split(object.ID(), slices.Concat(byKubectl, byAnyone)); len(erased) > 0 {
			a.Refusals.Add(finding.LossRefused.At(a.ks.Locate(a.helmRelease),
				"%s belongs to the chart of %s, so Flux cannot be made to erase %s.", object.ID(), a.key, erased[0]))
		}
		t := leaving(live, former)
		t.Keep = byKubectl
		a.beside[a.ks] = append(a.beside[a.ks], t)
	}
	return nil
}
