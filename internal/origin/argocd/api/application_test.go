package api

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
)

func application(t *testing.T, metadata, spec string) (Application, error) {
	t.Helper()
	return Read(kubetest.Object(t, "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web, "+metadata+"}, spec: {"+spec+"}}"))
}

func TestAValueOfTheWrongTypeIsNamedAndNeverQuoted(t *testing.T) {
	t.Parallel()
	for spec, field := range map[string]string{
		"destination: {namespace: [hunter2]}":         "spec.destination.namespace",
		"syncPolicy: {syncOptions: hunter2}":          "spec.syncPolicy.syncOptions",
		"syncPolicy: {automated: {prune: 'hunter2'}}": "spec.syncPolicy.automated.prune",
	} {
		a, err := application(t, "", "project: shop, "+spec)
		failure, ok := errors.AsType[*TypeError](err)
		if !ok || failure.Field != field || strings.Contains(err.Error(), "hunter2") || a.Spec.Project != "shop" {
			t.Errorf("%s: the error is %v, and the project %q", spec, err, a.Spec.Project)
		}
	}
}

func TestAnUnknownKeyCountsOnlyIfItSaysSomething(t *testing.T) {
	t.Parallel()
	a, err := application(t, "", "syncPolicy: {Automated: {prune: true}, empty: {list: []}, off: false}")
	if got := a.Spec.SyncPolicy.Unknown.Set(); err != nil || !slices.Equal(got, []string{"Automated"}) {
		t.Errorf("got %q: %v", got, err)
	}
}

func TestAStoppedApplicationRemembersHowItSynced(t *testing.T) {
	t.Parallel()
	const automated, stopped = "syncPolicy: {automated: {prune: true}}", `annotations: {agent2flux/automated: '{"prune":true}'}`
	for name, test := range map[string]struct {
		metadata, spec  string
		wasOn, isDanger bool
	}{
		"by hand":     {"", "", false, false},
		"automated":   {"", automated, true, true},
		"turned off":  {"", "syncPolicy: {automated: {enabled: false}}", false, false},
		"stopped":     {stopped, "", true, false},
		"a finalizer": {"finalizers: [" + ResourcesFinalizer + "/background]", "", false, true},
	} {
		a, err := application(t, test.metadata, test.spec)
		if _, wasOn := a.Automation(); err != nil || wasOn != test.wasOn || (a.Danger() != "") != test.isDanger {
			t.Errorf("%s: it was on: %t, and its danger is %q: %v", name, wasOn, a.Danger(), err)
		}
	}
}

func TestADestinationNamesItsCluster(t *testing.T) {
	t.Parallel()
	for destination, want := range map[string]string{
		"name: prod": "prod",
		"server: 'https://kubernetes.default.svc:443'":    InCluster,
		"server: 'https://proxy.example.com/clusters/a/'": "proxy.example.com/clusters/a",
	} {
		if a, err := application(t, "", "destination: {"+destination+"}"); err != nil || a.Cluster() != want {
			t.Errorf("%s: got %q: %v", destination, a.Cluster(), err)
		}
	}
}
