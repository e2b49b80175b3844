package cutover

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// HandOver takes the old deployer, and kubectl, out of the bookkeeping of one environment's adopted objects.
// What Git has is then Flux's alone. What Git lacks has no owner, and so stays.
// It is the only write to a cluster that agent2flux makes.
type HandOver struct {
	// Apps holds the objects of each app that Flux has adopted in full, by the app's name.
	Apps        map[string][]fields.Transfer
	Inventories []live.Inventory
}

// Has reports whether an app is handed over.
func (h HandOver) Has(app *build.Kustomization) bool {
	_, has := h.Apps[app.Name()]
	return has
}

// Objects returns those of all apps.
func (h HandOver) Objects() []fields.Transfer {
	return lists.FlatMap(slices.Sorted(maps.Keys(h.Apps)), func(name string) []fields.Transfer { return h.Apps[name] })
}

// Pending returns the objects that are not handed over yet.
func (h HandOver) Pending() []fields.Transfer { return slices.DeleteFunc(h.Objects(), h.isDone) }

func (h HandOver) isDone(t fields.Transfer) bool {
	isListed := slices.ContainsFunc(h.Inventories, func(i live.Inventory) bool { return i.Lists(t.Live.ID()) })
	return !t.IsNeeded() && !isListed
}

func (h HandOver) ids() sets.Set[manifest.ID] {
	ids := sets.Set[manifest.ID]{}
	for _, t := range h.Objects() {
		ids.Insert(t.Live.ID())
	}
	return ids
}

// Run tries every write as a dry run first, so that a missing right stops it before any is made.
// Each object changes in one request, and a second run does only what the first has left.
func (h HandOver) Run(ctx context.Context, client *kubeclient.Client, now time.Time) error {
	if err := h.write(ctx, client, now, true); err != nil {
		return fmt.Errorf("nothing was handed over: %w", err)
	}
	if err := h.write(ctx, client, now, false); err != nil {
		return fmt.Errorf("the hand-over stopped part of the way, which harms nothing; run finalize again: %w", err)
	}
	return nil
}

func (h HandOver) write(ctx context.Context, client *kubeclient.Client, now time.Time, isDryRun bool) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, t := range h.Objects() {
		if t.IsNeeded() {
			group.Go(func() error { return client.Amend(groupCtx, t.Live, isDryRun, t.Patch) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	ids := h.ids()
	for _, inventory := range h.Inventories {
		release := func(current manifest.Object) (value.Map, error) {
			return live.Inventory{Object: current}.Without(ids, now), nil
		}
		if err := client.Amend(ctx, inventory.Object, isDryRun, release); err != nil {
			return err
		}
	}
	return nil
}

// Describe says what the hand-over does in a cluster.
func (h HandOver) Describe(client *kubeclient.Client) *outcome.HandOver {
	described := &outcome.HandOver{Context: client.Context, Server: client.Server, Objects: len(h.Pending())}
	for _, t := range h.Objects() {
		described.Managers = append(described.Managers, t.Managers()...)
		for _, kept := range t.Keep {
			if !kept.IsRestartMark() {
				described.Kept = append(described.Kept, t.Live.ID().String()+": "+kept.String())
			}
		}
		for _, erased := range t.Erase {
			line := t.Live.ID().String() + ": " + erased.String()
			if kube.Restarts(t.Live, []string{erased.String()}) {
				line += ", which restarts its pods"
			}
			described.Erased = append(described.Erased, line)
		}
	}
	described.Managers = lists.SortedSet(described.Managers)
	return described
}
