package cutover

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options shape an inspection.
type Options struct {
	live.Options
	// Wait is how long Flux may take to catch up.
	Wait time.Duration
	// Migration has the invocation, and the Flux version that the user has named.
	Migration migration.Options
}

// Inspection is an environment as Git and its cluster show it together.
type Inspection struct {
	*Connection
	Live  *live.Cluster
	State State
	// HandOver is what finalize would do in the cluster.
	HandOver HandOver

	options  Options
	commands runbook.Invocation
	atRisk   atRisk
	// refused are the risks that capture was tried for, in vain.
	refused sets.Set[Risk]
}

// Inspect asks the cluster, and changes nothing in it.
func (c *Connection) Inspect(ctx context.Context, options Options) (*Inspection, error) {
	const pause = 3 * time.Second
	request := live.Request{
		Built: c.Build(), Commit: c.Repository.Base().Commit, IsPlanned: c.Planned, Options: options.Options,
		CommitOf: func(source manifest.Object) string {
			read, _ := fluxrepo.ReadSource(ctx, c.Repository, source) // The build has told of a failure.
			return read.Commit
		},
	}
	for deadline := time.Now().Add(options.Wait); ; {
		cluster, err := live.Read(ctx, c.Client, request)
		if err != nil {
			return nil, err
		}
		in := &Inspection{
			Connection: c, Live: cluster, options: options, commands: c.Commands(options.Migration.Invocation),
			refused: sets.New[Risk](),
		}
		in.HandOver, in.atRisk = in.planHandOver(), in.findRisk()
		in.State = in.describe()
		if !in.State.IsWaiting() || time.Now().After(deadline) {
			return in, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
	}
}

func (in *Inspection) describe() State {
	l := in.Live
	return State{
		IsPlanned: in.Planned, HasMarks: len(in.MigratedApps()) > 0, IsFluxInGit: in.Root.Exists(),
		AwaitsFinalize: slices.ContainsFunc(in.MigratedApps(), func(ks *build.Kustomization) bool {
			// finalize leaves a suspended app as it is, until Flux has adopted that.
			return AwaitsFinalize(ks) || ks.Merges() && in.HandOver.Has(ks)
		}),
		Root: l.Root, Apps: l.Apps, Releases: l.Releases, Obstacles: l.Obstacles,
		HasAdopted: slices.ContainsFunc(l.Objects, func(o *live.Object) bool { return o.State() == outcome.Adopted }),
		Losses:     slices.Concat(l.Overwritten, l.Refusals), AtRisk: in.atRisk.Risk, HasStaleField: in.stale() != nil,
		IsHandOverPending: len(in.HandOver.Pending()) > 0,
		KubectlCameBack: l.WasHandedOver && slices.ContainsFunc(l.Objects, func(o *live.Object) bool {
			return slices.ContainsFunc(o.LiveOnly, func(f fields.Field) bool { return fields.FluxTakesOver(f.Manager) })
		}),
		HasInventory: len(l.Inventories) > 0, HasOverride: len(in.oldOverrides()) > 0,
		HasCosts: len(l.Losses) > 0, LacksToken: len(l.MissingTokens) > 0,
		HasBrokenApp: slices.ContainsFunc(lists.Filter(in.MigratedApps(), in.options.Chooses),
			(*build.Kustomization).IsBroken),
	}
}

// SetRequest says how far the merge request of a planned migration is.
func (in *Inspection) SetRequest(request outcome.Request) {
	in.State.Request, in.State.Preparation = request, in.Migration.PreparationOf(in.Name)
}

// AwaitsFinalize reports whether Flux applies an app, and finalize has yet to take its safety nets down.
func AwaitsFinalize(ks *build.Kustomization) bool { return ks.Merges() && !ks.Spec.Suspend }

// planHandOver lists the objects of each migrated app that Flux has adopted in full.
func (in *Inspection) planHandOver() HandOver {
	h := HandOver{Apps: map[string][]fields.Transfer{}, Inventories: in.Live.Inventories}
	for _, ks := range lists.Filter(in.MigratedApps(), in.options.Chooses) {
		awaitsRelease := slices.ContainsFunc(in.Live.Releases, func(r live.Release) bool {
			return r.Owner == ks && !r.Adopted
		})
		if ks.Err == nil && !in.Planned && !awaitsRelease {
			h.Apps[ks.Name()] = in.Live.Beside[ks]
		}
	}
	overridden := in.overriddenManagers()
	for _, o := range in.Live.Objects {
		switch app := o.Owner.Name(); {
		case !h.Has(o.Owner) || !o.Live.Exists():
		case o.State() != outcome.Adopted || !fields.IsAppliedByFlux(o.Live):
			delete(h.Apps, app)
		default:
			h.Apps[app] = append(h.Apps[app], o.Transfer(in.options.AcceptedLosses, overridden))
		}
	}
	return h
}

// overriddenManagers are those whose fields kustomize-controller takes over, beside kubectl's.
func (in *Inspection) overriddenManagers() []string {
	return in.Root.Flags(in.Build().Root, fluxapi.KustomizeController, fluxapi.OverrideFlag)
}

// oldOverrides are the old deployers among the overridden managers.
func (in *Inspection) oldOverrides() []string {
	return lists.Filter(in.overriddenManagers(), func(manager string) bool {
		return manager == kube.AgentManager || manager == kube.ArgoManager
	})
}
