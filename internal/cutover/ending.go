package cutover

import (
	"context"
	"path"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// agentPatience is two of the agent's intervals. One that has not applied in that time has stopped.
const agentPatience = 10 * time.Minute

// Ending says which safety nets of an environment may come down now.
type Ending struct {
	// MayPrune is false while prune: false stands in for Orphan, which a Flux before 2.5 lacks.
	MayPrune bool
	// MayLoseOrphan is set once nobody has a reason to revert the migration.
	MayLoseOrphan bool
	// IsHandedOver is set when every app is. MayLoseMarks is set when no later run needs to know them.
	IsHandedOver, MayLoseMarks bool
	// AwaitsAgent is how much longer an agent must stay away.
	AwaitsAgent time.Duration
	// Spent are the guards and signposts that may go, and Kept says why others stay.
	Spent []string
	Kept  finding.List
}

// HasWayBack reports whether the environment's migration may still be reverted. A root that does not build hides that.
func (e *Environment) HasWayBack() bool {
	return (e.Migrated || e.HasGuards()) &&
		(len(e.whyAppsAreUnknown()) > 0 || slices.ContainsFunc(e.MigratedApps(), (*build.Kustomization).Merges))
}

// Revertible names the other environments that may still be reverted.
func (e *Environment) Revertible() []string {
	names := sets.New[string]()
	for _, other := range e.All {
		if other != e && other.HasWayBack() {
			names.Insert(other.Name)
		}
	}
	for _, guard := range fluxapi.Guards(e.Tree()) {
		names.Insert(lists.Map(lists.Filter(guard.Clusters, e.isUnreadable), path.Base)...)
	}
	return sets.List(names)
}

// isUnreadable reports whether a cluster's folder is still there, with nothing in it that shows an environment.
func (e *Environment) isUnreadable(dir string) bool {
	return e.All.At(dir) == nil && e.Tree().IsDir(dir)
}

// HasGuards reports whether a guard or a signpost still names the environment.
func (e *Environment) HasGuards() bool {
	isOurs := func(guard fluxapi.FileGuard) bool { return slices.Contains(guard.Clusters, e.Dir) }
	return len(e.guards())+len(e.signposts()) > 0 || slices.ContainsFunc(fluxapi.FileGuards(e.Tree()), isOurs)
}

func (e *Environment) guards() []fluxapi.Guard {
	return slices.DeleteFunc(fluxapi.Guards(e.Tree()), func(guard fluxapi.Guard) bool {
		return !slices.Contains(guard.Clusters, e.Dir)
	})
}

// Ending works out what finalize may take down. The hand-over is done, or will be before the result is merged.
// client is nil if the cluster could not be asked.
func (e *Environment) Ending(
	ctx context.Context, client *kubeclient.Client, h HandOver, now time.Time,
) (Ending, error) {
	apps, isAlone := e.MigratedApps(), len(e.Revertible()) == 0
	ending := Ending{
		MayPrune:      isAlone || e.hasOrphan(),
		MayLoseOrphan: isAlone && lists.Every(lists.Filter(apps, (*build.Kustomization).Merges), h.Has),
		IsHandedOver:  client != nil && lists.Every(apps, h.Has),
	}
	awaitsPruning := !ending.MayPrune && slices.ContainsFunc(apps, (*build.Kustomization).AwaitsPruning)
	if awaitsPruning {
		ending.Kept.Add(finding.GuardKept.At(finding.Position{File: e.Dir},
			"Pruning stays off until %s is finalized too. "+
				"This Flux has no deletionPolicy, so a revert would delete the apps.",
			words.List(e.Revertible())))
	}
	if !ending.IsHandedOver {
		return ending, nil
	}
	mayAgentPrune, err := e.checkAgent(ctx, client, h, &ending, now)
	if err != nil {
		return Ending{}, err
	}
	ending.MayLoseMarks = !mayAgentPrune && !awaitsPruning && len(e.Strays) == 0 // Only the guard shows a stray.
	spent, kept, err := SpentGuards(ctx, e.Repository, func(dir string) bool {
		if dir == e.Dir {
			return ending.MayLoseMarks
		}
		// An environment keeps its marks for as long as it needs its guards.
		if other := e.All.At(dir); other != nil {
			return !other.Migrated && !other.HasWayBack()
		}
		return !e.isUnreadable(dir)
	})
	ending.Spent = slices.Concat(spent, e.signposts())
	ending.Kept.Add(kept...)
	return ending, err
}

// hasOrphan goes by the apps where Git does not say which Flux runs.
func (e *Environment) hasOrphan() bool {
	if version := e.Root.Version; version != nil {
		return version.HasOrphan()
	}
	return !slices.ContainsFunc(e.MigratedApps(), func(ks *build.Kustomization) bool {
		return ks.Spec.DeletionPolicy == ""
	})
}

// checkAgent reports whether an agent that still has its old config could delete something once the guard is gone.
// Until then it applies its last good commit.
// It prunes what its inventory lists, and a policy that adopts lists all again.
func (e *Environment) checkAgent(
	ctx context.Context, client *kubeclient.Client, h HandOver, ending *Ending, now time.Time,
) (bool, error) {
	guards := e.guards()
	if len(guards) == 0 {
		return false, nil
	}
	at := finding.Position{File: guards[0].File}
	if slices.ContainsFunc(guards, func(guard fluxapi.Guard) bool { return guard.MayAdopt }) {
		ending.AwaitsAgent = h.untilAgentIsSilent(now)
	}
	if ending.AwaitsAgent > 0 {
		ending.Kept.Add(finding.GuardKept.At(at,
			"The guard stays until the agent has kept away for ten minutes after the hand-over. "+
				"Its inventory_policy may let it take its objects back, and it would then prune them."))
	}
	running, err := h.stillListed(ctx, client)
	if len(running) > 0 {
		ending.Kept.Add(finding.GuardKept.At(at, "The guard stays, or an old agent could prune %s.",
			words.List(running)).
			WithFix("agent2flux status leads on from here, once this is merged"))
	}
	return ending.AwaitsAgent > 0 || len(running) > 0, err
}

// untilAgentIsSilent is zero without an inventory, which a running agent would have made again.
func (h HandOver) untilAgentIsSilent(now time.Time) time.Duration {
	var longest time.Duration
	for _, inventory := range h.Inventories {
		if len(h.Pending()) > 0 {
			return agentPatience
		}
		if inventory.Annotation(live.HandedOverAt) != "" {
			longest = max(longest, agentPatience-inventory.SinceHandOver(now))
		}
	}
	return longest
}

// stillListed names the running objects that an agent's inventory has after the hand-over.
func (h HandOver) stillListed(ctx context.Context, client *kubeclient.Client) ([]string, error) {
	var running []string
	handedOver := h.ids()
	for _, inventory := range h.Inventories {
		for _, id := range inventory.IDs() {
			if handedOver.Has(id) {
				continue
			}
			object, err := client.Get(ctx, "", id)
			if err != nil {
				return nil, err
			}
			if object.Exists() {
				running = append(running, id.String())
			}
		}
	}
	return running, nil
}

// signposts are what an earlier finalize left of a bridge.
func (e *Environment) signposts() []string {
	tree := e.Tree()
	return lists.Reject(tree.Paths(), func(name string) bool {
		return path.Base(name) != write.KustomizationFile ||
			fluxapi.Mark(tree, path.Dir(name), fluxapi.SignpostTo) != e.Dir
	})
}
