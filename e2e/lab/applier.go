package lab

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/kubectl/pkg/cmd/util"
	"sigs.k8s.io/cli-utils/pkg/apply"
	"sigs.k8s.io/cli-utils/pkg/apply/event"
	"sigs.k8s.io/cli-utils/pkg/common"
	"sigs.k8s.io/cli-utils/pkg/inventory"
	"sigs.k8s.io/cli-utils/pkg/kstatus/polling"
	statusevent "sigs.k8s.io/cli-utils/pkg/kstatus/polling/event"
	"sigs.k8s.io/cli-utils/pkg/kstatus/watcher"
	"sigs.k8s.io/cli-utils/pkg/manifestreader"
	"sigs.k8s.io/cli-utils/pkg/object"
)

// apply hands objects to cli-utils, the library that the agent applied with.
func (a *Agent) apply(entry manifestProject, inventoryID string, objects []*unstructured.Unstructured, outcome *Outcome) error {
	l := a.lab
	l.t.Helper()
	flags := genericclioptions.NewConfigFlags(true).WithWrapConfigFn(unthrottled)
	flags.KubeConfig, flags.CacheDir = &l.Kubeconfig, new(filepath.Join(l.t.TempDir(), "cache"))
	factory := util.NewFactory(flags)
	mapper, err := factory.ToRESTMapper()
	l.must(err)
	inventories, err := inventory.ClusterClientFactory{StatusPolicy: inventory.StatusPolicyNone}.NewClient(factory)
	l.must(err)
	poller, err := polling.NewStatusPollerFromFactory(factory, polling.Options{})
	l.must(err)
	applier, err := apply.NewApplierBuilder().WithFactory(factory).WithInventoryClient(inventories).
		WithStatusWatcher(pollingWatcher{poller}).Build()
	l.must(err)

	if err := manifestreader.SetNamespaces(mapper, objects, entry.namespace(), false); err != nil {
		return err
	}
	keeper := defaultInventory(entry.namespace(), inventoryID)
	if inventory.FindInventoryObj(objects) != nil {
		if keeper, objects, err = inventory.SplitUnstructureds(objects); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(l.t.Context(), patience)
	defer cancel()
	var failures []error
	for e := range applier.Run(ctx, inventory.WrapInventoryInfoObj(keeper), objects, applierOptions(entry)) {
		failures = append(failures, outcome.count(e))
	}
	return errors.Join(failures...)
}

// pollingWatcher replaces cli-utils' informers, with which a sync that brings CRDs now and then waits for ever.
type pollingWatcher struct{ *polling.StatusPoller }

func (w pollingWatcher) Watch(ctx context.Context, ids object.ObjMetadataSet, _ watcher.Options) <-chan statusevent.Event {
	events := make(chan statusevent.Event)
	go func() {
		defer close(events)
		events <- statusevent.Event{Type: statusevent.SyncEvent}
		for e := range w.Poll(ctx, ids, polling.PollOptions{PollInterval: 2 * pollInterval}) {
			events <- e
		}
	}()
	return events
}

func applierOptions(entry manifestProject) apply.ApplierOptions {
	return apply.ApplierOptions{
		ServerSideOptions:      common.ServerSideOptions{ServerSideApply: true, ForceConflicts: true, FieldManager: "agentk"},
		NoPrune:                entry.Prune != nil && !*entry.Prune,
		PrunePropagationPolicy: metav1.DeletePropagationForeground,
		DryRunStrategy: map[string]common.DryRunStrategy{"client": common.DryRunClient,
			"server": common.DryRunServer}[entry.DryRunStrategy],
		InventoryPolicy: map[string]inventory.Policy{
			"must_match": inventory.PolicyMustMatch, "adopt_if_no_inventory": inventory.PolicyAdoptIfNoInventory,
			"adopt_all": inventory.PolicyAdoptAll,
		}[entry.InventoryPolicy],
	}
}

func defaultInventory(namespace, id string) *unstructured.Unstructured {
	keeper := &unstructured.Unstructured{}
	keeper.SetAPIVersion("v1")
	keeper.SetKind("ConfigMap")
	keeper.SetNamespace(namespace)
	keeper.SetName("inventory-" + id)
	keeper.SetLabels(map[string]string{common.InventoryLabel: id})
	return keeper
}

func (o *Outcome) count(e event.Event) error {
	switch {
	case e.Type == event.ErrorType:
		return e.ErrorEvent.Err
	case e.Type == event.ApplyType && e.ApplyEvent.Status == event.ApplyFailed:
		return fmt.Errorf("applying %s: %w", e.ApplyEvent.Identifier, e.ApplyEvent.Error)
	case e.Type == event.PruneType && e.PruneEvent.Status == event.PruneFailed:
		return fmt.Errorf("pruning %s: %w", e.PruneEvent.Identifier, e.PruneEvent.Error)
	case e.Type == event.ApplyType && e.ApplyEvent.Status == event.ApplySuccessful:
		o.Applied++
	case e.Type == event.ApplyType && e.ApplyEvent.Status == event.ApplySkipped:
		o.Skipped++
	case e.Type == event.PruneType && e.PruneEvent.Status == event.PruneSuccessful:
		o.Pruned++
	}
	return nil
}
