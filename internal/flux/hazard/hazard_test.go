package hazard

import (
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestEachHazardIsAboutItsObject(t *testing.T) {
	t.Parallel()
	const configMap = "apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}"
	const encrypted = "apiVersion: v1, kind: Secret, metadata: {name: a, namespace: shop}, sops: {mac: x}"
	for name, test := range map[string]struct {
		object string
		flux   Flux
		want   []finding.Code
	}{
		"a sound object":     {object: configMap},
		"a number for text":  {object: configMap + ", data: {port: 80}", want: []finding.Code{finding.ApplyRejected}},
		"a removed API":      {object: "apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a}", want: []finding.Code{finding.APIRemoved}},
		"SOPS without a key": {object: encrypted, want: []finding.Code{finding.SOPSEncrypted}},
		"SOPS with one":      {object: encrypted, flux: Flux{CanDecrypt: true}},
	} {
		object := kubetest.Object(t, "{"+test.object+"}")
		found := Find([]manifest.Object{object}, func(manifest.ID) bool { return false }, test.flux)
		codes := lists.Map(found, func(f finding.Finding) finding.Code { return f.Code })
		if !slices.Equal(codes, test.want) || !lists.Every(found, func(f finding.Finding) bool { return f.IsAbout(object.ID()) }) {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
