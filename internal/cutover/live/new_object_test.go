package live

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
)

func TestOnlyARejectionThatFluxWillMeetCounts(t *testing.T) {
	t.Parallel()
	const (
		widget    = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: shop}}"
		namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"
		crd       = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets}, spec: {group: example.com, names: {kind: Widget}}}"
		release   = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: operator}}"
	)
	noNamespace := kubeclient.Rejection{Reason: "NotFound", Message: `namespaces "shop" not found`}
	noKind := kubeclient.Rejection{Reason: "NotServed"}
	for name, test := range map[string]struct {
		rejection kubeclient.Rejection
		alsoNew   string
		counts    bool
	}{
		"its Namespace comes with it": {noNamespace, namespace, false},
		"its Namespace does not":      {noNamespace, strings.Replace(namespace, "shop", "other", 1), true},
		"its CRD comes with it":       {noKind, crd, false},
		"a chart may bring its CRD":   {noKind, release, false},
		"nothing brings its CRD":      {noKind, namespace, true},
		"it is invalid":               {kubeclient.Rejection{Reason: "Invalid"}, release, true},
		"the user may not create it":  {kubeclient.Rejection{Reason: "Forbidden", Message: "a cannot create resource widgets"}, namespace, false},
	} {
		owner := &build.Kustomization{}
		o := &Object{Owner: owner, Versions: Versions{Built: kubetest.Object(t, widget)}, rejection: &test.rejection}
		excuseNewObjects([]*Object{o, {Owner: owner, Versions: Versions{Built: kubetest.Object(t, test.alsoNew)}}}, nil)
		if counts := o.rejection != nil; counts != test.counts {
			t.Errorf("%s: the rejection counts: %t", name, counts)
		}
	}
}
