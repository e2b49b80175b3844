package lab

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
)

// Snapshot is every object that has come into the cluster since it started, by "Kind namespace/name".
type Snapshot map[string]Identity

// Identity tells an object from its replacement, and from a later state of itself.
type Identity struct {
	UID             types.UID
	ResourceVersion string
}

// Snapshot lists all kinds. It leaves out what is being deleted, and what the API server keeps for itself.
func (l *Lab) Snapshot() Snapshot {
	l.t.Helper()
	var groups []*metav1.APIResourceList
	l.Eventually(func() (err error) { // Discovery lags behind new CRDs.
		groups, err = l.typed.Discovery().ServerPreferredResources()
		return err
	})
	resources, err := discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}},
		groups))
	l.must(err)
	snapshot := Snapshot{}
	for resource := range resources {
		if isHousekeeping(resource) {
			continue
		}
		list, err := l.dynamic.Resource(resource).List(l.t.Context(), metav1.ListOptions{})
		l.must(err)
		for _, object := range list.Items {
			name := object.GetKind() + " " + path.Join(object.GetNamespace(), object.GetName())
			// Helm drops old revisions of its history.
			if _, builtIn := l.builtIn[name]; !builtIn && object.GetLabels()["owner"] != "helm" && object.GetDeletionTimestamp() == nil {
				snapshot[name] = Identity{object.GetUID(), object.GetResourceVersion()}
			}
		}
	}
	return snapshot
}

func isHousekeeping(resource schema.GroupVersionResource) bool {
	return slices.Contains([]string{"events", "leases", "apiservices", "ipaddresses"}, resource.Resource)
}

// Disturbed names what has been deleted or replaced since the snapshot, and the pods that have started.
// Flux's own pods do not count: bootstrap starts them, and kustomize-controller restarts when a flag changes.
func (l *Lab) Disturbed(before Snapshot) []string {
	l.t.Helper()
	after := l.Snapshot()
	var disturbed []string
	for name, was := range before {
		if now, exists := after[name]; !exists {
			disturbed = append(disturbed, name+" is gone")
		} else if now.UID != was.UID {
			disturbed = append(disturbed, name+" was replaced")
		}
	}
	for name := range after {
		if _, existed := before[name]; !existed && (strings.HasPrefix(name, "Pod ") || strings.HasPrefix(name, "ReplicaSet ")) {
			disturbed = append(disturbed, name+" has started")
		}
	}
	slices.Sort(disturbed)
	return slices.DeleteFunc(disturbed, isFluxRollout)
}

func isFluxRollout(disturbance string) bool {
	return slices.ContainsFunc(fluxControllers(), func(controller string) bool {
		own := fluxNamespace + "/" + controller + "-"
		return strings.HasPrefix(disturbance, "Pod "+own) ||
			strings.HasPrefix(disturbance, "ReplicaSet "+own) && strings.HasSuffix(disturbance, " has started")
	})
}

// RequireUndisturbed ends the test if anything was deleted or restarted. when names the step, as in "after the merge".
func (l *Lab) RequireUndisturbed(before Snapshot, when string) {
	l.t.Helper()
	if len(before) == 0 {
		l.t.Fatal("the snapshot is empty, so it proves nothing")
	}
	if disturbed := l.Disturbed(before); len(disturbed) > 0 {
		l.t.Fatalf("%s:\n%s", when, strings.Join(disturbed, "\n"))
	}
	l.t.Logf("%s: %s keep their UIDs", when, before)
}

// Count returns how many objects of a kind there are.
func (s Snapshot) Count(kind string) int {
	return len(slices.DeleteFunc(slices.Collect(maps.Keys(s)), func(name string) bool { return !strings.HasPrefix(name, kind+" ") }))
}

func (s Snapshot) String() string { return fmt.Sprintf("%d objects (%d pods)", len(s), s.Count("Pod")) }

// AwaitRollouts waits until each Deployment has only the pods that it wants, so that a snapshot stays true.
func (l *Lab) AwaitRollouts() {
	l.t.Helper()
	l.Eventually(func() error {
		deployments, err := l.typed.AppsV1().Deployments("").List(l.t.Context(), metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, d := range deployments.Items {
			status, wanted := d.Status, *d.Spec.Replicas
			if status.ObservedGeneration != d.Generation || status.Replicas != wanted || status.UpdatedReplicas != wanted ||
				status.AvailableReplicas != wanted {
				return fmt.Errorf("the Deployment %s/%s is rolling out: %+v", d.Namespace, d.Name, status)
			}
		}
		return nil
	})
}
