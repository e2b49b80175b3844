package kube_test

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestWhatAnObjectMustWaitFor(t *testing.T) {
	t.Parallel()
	objects := kubetest.Objects(t, `
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets}, spec: {group: example.com, names: {kind: Widget}}}
---
{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: certs, namespace: other}, spec: {chart: cert-manager}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: widget, namespace: shop}}
---
{apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: issuer}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: last
  annotations: {config.kubernetes.io/depends-on: "example.com/namespaces/shop/Widget/widget, /Namespace/absent"}
`)
	want := map[string]string{"widget": "shop widgets", "issuer": "certs", "last": "widget"}
	for _, object := range objects {
		needs := lists.Map(kube.NewProviders(objects).Needs(object), func(id manifest.ID) string { return id.Name })
		if got := strings.Join(needs, " "); got != want[object.ID().Name] {
			t.Errorf("%s needs %q", object.ID(), got)
		}
	}
}

func TestCycles(t *testing.T) {
	t.Parallel()
	waitsFor := map[int][]int{1: {2}, 2: {3, 5}, 3: {1}, 4: {4, 1}, 6: {1, 5}}
	cycles := kube.Cycles([]int{1, 2, 3, 4, 5, 6}, func(node int) []int { return waitsFor[node] })
	if got := fmt.Sprint(cycles); got != "[[1 2 3] [4]]" {
		t.Error(got)
	}
}
