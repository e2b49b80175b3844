package cutover

import (
	"context"
	"path"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// agentPatience is two of the agent's intervals. One that has not applied in that time has stopped.
const agentPatience = 10 * time.Minute

// Environment is one that is being finalized, and what is known of it.
type Environment struct {
	fluxrepo.Cluster
	Repository workspace.Repository
	// Others are the repository's other clusters.
	Others []fluxrepo.Cluster
	// Client is nil if the cluster could not be asked.
	Client *kubeclient.Client
	// HandOver is done, or will be before the result is merged.
	HandOver HandOver
	// HasStrays is set while a manifest is stranded in an old folder, which only the guard shows.
	HasStrays bool
}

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

// HasWayBack reports whether the cluster's migration may still be reverted.
func HasWayBack(c fluxrepo.Cluster) bool {
	return slices.ContainsFunc(c.MigratedApps(), (*build.Kustomization).Merges)
}

// Revertible names the other environments that may still be reverted.
func (e Environment) Revertible() []string {
	var names []string
	for _, other := range e.Others {
		if other.Migrated && HasWayBack(other) {
			names = append(names, other.Name)
		}
	}
	return names
}

// HasGuards reports whether a guard or a signpost still names the environment.
func (e Environment) HasGuards() bool {
	isOurs := func(guard fluxapi.FileGuard) bool { return slices.Contains(guard.Clusters, e.Dir) }
	return len(e.guards())+len(e.signposts()) > 0 || slices.ContainsFunc(fluxapi.FileGuards(e.Repository.Base().Tree), isOurs)
}

func (e Environment) guards() []fluxapi.Guard {
	return slices.DeleteFunc(fluxapi.Guards(e.Repository.Base().Tree), func(guard fluxapi.Guard) bool {
		return !slices.Contains(guard.Clusters, e.Dir)
	})
}

// Ending works out what finalize may take down.
func (e Environment) Ending(ctx context.Context, now time.Time) (Ending, error) {
	isAlone := len(e.Revertible()) == 0
	ending := Ending{MayPrune: isAlone || e.hasOrphan(), IsHandedOver: e.Client != nil}
	awaitsPruning := false
	for _, ks := range e.MigratedApps() {
		_, isHandedOver := e.HandOver.Apps[ks.Name()]
		ending.IsHandedOver = ending.IsHandedOver && isHandedOver
		awaitsPruning = awaitsPruning || !ending.MayPrune && ks.Definition.Annotation(fluxapi.PruneAtFinalize) != ""
	}
	ending.MayLoseOrphan = isAlone && !slices.ContainsFunc(e.MigratedApps(), func(ks *build.Kustomization) bool {
		_, isHandedOver := e.HandOver.Apps[ks.Name()]
		return ks.Merges() && !isHandedOver
	})
	if awaitsPruning {
		ending.Kept.Add(finding.GuardKept.At(finding.Position{File: e.Dir},
			"Pruning stays off until %s is finalized too. This Flux has no deletionPolicy, so a revert would delete the apps.",
			words.List(e.Revertible())))
	}
	if !ending.IsHandedOver {
		return ending, nil
	}
	mayAgentPrune, err := e.checkAgent(ctx, &ending, now)
	if err != nil {
		return Ending{}, err
	}
	ending.MayLoseMarks = !mayAgentPrune && !awaitsPruning && !e.HasStrays
	spent, kept, err := SpentGuards(ctx, e.Repository, func(dir string) bool {
		if dir == e.Dir {
			return ending.MayLoseMarks
		}
		// An environment keeps its marks for as long as it needs its guards.
		return !slices.ContainsFunc(e.Others, func(other fluxrepo.Cluster) bool { return other.Dir == dir && other.Migrated })
	})
	ending.Spent = slices.Concat(spent, e.signposts())
	ending.Kept.Add(kept...)
	return ending, err
}

// hasOrphan goes by the apps where Git does not say which Flux runs.
func (e Environment) hasOrphan() bool {
	if version := e.Root.Version; version != nil {
		return version.HasOrphan()
	}
	return !slices.ContainsFunc(e.MigratedApps(), func(ks *build.Kustomization) bool { return ks.Spec.DeletionPolicy == "" })
}

// checkAgent reports whether an agent that still has its old config could delete something once the guard is gone.
// Until then it applies its last good commit. It prunes what its inventory lists, and a policy that adopts lists all again.
func (e Environment) checkAgent(ctx context.Context, ending *Ending, now time.Time) (bool, error) {
	guards := e.guards()
	if len(guards) == 0 {
		return false, nil
	}
	at := finding.Position{File: guards[0].File}
	if slices.ContainsFunc(guards, func(guard fluxapi.Guard) bool { return guard.MayAdopt }) {
		ending.AwaitsAgent = e.untilAgentIsSilent(now)
	}
	if ending.AwaitsAgent > 0 {
		ending.Kept.Add(finding.GuardKept.At(at,
			"The guard stays until the agent has kept away for ten minutes after the hand-over. "+
				"Its inventory_policy may let it take its objects back, and it would then prune them."))
	}
	running, err := e.stillListed(ctx)
	if len(running) > 0 {
		ending.Kept.Add(finding.GuardKept.At(at, "The guard stays, or an old agent could prune %s.", words.List(running)).
			WithFix("agent2flux status leads on from here, once this is merged"))
	}
	return ending.AwaitsAgent > 0 || len(running) > 0, err
}

// untilAgentIsSilent is zero without an inventory, which a running agent would have made again.
func (e Environment) untilAgentIsSilent(now time.Time) time.Duration {
	var longest time.Duration
	for _, inventory := range e.HandOver.Inventories {
		if len(e.HandOver.Pending()) > 0 {
			return agentPatience
		}
		if inventory.Annotation(HandedOverAt) != "" {
			longest = max(longest, agentPatience-inventory.sinceHandOver(now))
		}
	}
	return longest
}

// stillListed names the running objects that an agent's inventory has after the hand-over.
func (e Environment) stillListed(ctx context.Context) ([]string, error) {
	var running []string
	handedOver := e.HandOver.ids()
	for _, inventory := range e.HandOver.Inventories {
		for _, id := range inventory.IDs() {
			if handedOver[id] {
				continue
			}
			live, err := e.Client.Get(ctx, "", id)
			if err != nil {
				return nil, err
			}
			if live.Fields != nil {
				running = append(running, id.String())
			}
		}
	}
	return running, nil
}

// signposts are what an earlier finalize left of a bridge.
func (e Environment) signposts() []string {
	tree := e.Repository.Base().Tree
	return slices.DeleteFunc(slices.Clone(tree.Paths()), func(name string) bool {
		return path.Base(name) != write.KustomizationFile || fluxapi.Mark(tree, path.Dir(name), fluxapi.SignpostTo) != e.Dir
	})
}
