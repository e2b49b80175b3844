package lint_test

import (
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

func TestAMistakeInAKustomizationIsFoundAtItsLine(t *testing.T) {
	const (
		list     = "resources:\n- a.yaml\n"
		harmless = "- {target: {kind: ConfigMap}, patch: '[{\"op\": \"add\", \"path\": \"/data/c\", \"value\": \"d\"}]'}\n"
		failing  = "- {target: {kind: ConfigMap}, patch: '[{\"op\": \"remove\", \"path\": \"/data/x/y\"}]'}\n"
	)
	for name, test := range map[string]struct{ listing, spec, want string }{
		"an empty resource":      {listing: list + "-\n", want: "kustomization.yaml:3: web does not build, since this item of resources is empty"},
		"an empty patch":         {listing: list + "patches:\n-\n", want: "kustomization.yaml:4: web does not build, since this item of patches is empty"},
		"a patch as a bare name": {listing: list + "patches:\n- a.yaml\n", want: "kustomization.yaml:4: web does not build, since an item of patches must be a map"},
		"a patch among others":   {listing: list + "patches:\n" + harmless + failing + harmless, want: "kustomization.yaml:5: web does not build: "},
		"two that fail":          {listing: list + "patches:\n" + failing + "- {target: {name: '*'}, patch: '[]'}\n", want: "build-failed web/kustomization.yaml:"},
		"a glob as a target":     {listing: list + "patches:\n- {target: {name: '*'}, patch: '[{\"op\": \"remove\", \"path\": \"/data\"}]'}\n", want: "fix: write .* for *"},
		"a generator":            {listing: list + "secretGenerator:\n- {name: a, literals: [a=b]}\n- {name: b, literals: [b]}\n", want: "kustomization.yaml:5: web does not build: a generator"},
		"a patch in Flux's spec": {listing: list, spec: "patches: [" + failing[2:len(failing)-1] + "]", want: "build-failed clusters/prod/apps.yaml:5"},
		"a misspelt field":       {listing: "resource: [a.yaml]\n", want: `web/kustomization.yaml:1: Flux ignores this, since kustomize has no field "resource". Did you mean "resources"?`},
		"a tag that is a number": {listing: list + "images: [{name: a, newTag: 1.20}]\n", want: "kustomization.yaml:3: images.newTag is no text"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := Flux("web", "web")
			if test.spec != "" {
				app = Flux("web", "web", test.spec)
			}
			files := Files{"clusters/prod/apps.yaml": app, "web/a.yaml": ConfigMap("a", "a: b"), "web/kustomization.yaml": test.listing}
			RequireFindings(t, Checked(t, RepositoryOf(t, files)), []string{test.want})
		})
	}
}

func TestAnImageRepositoryOrAProviderThatIsJustMissed(t *testing.T) {
	t.Parallel()
	files := Files{
		"clusters/prod/apps.yaml": Flux("web", "web"),
		"web/policy.yaml": "apiVersion: image.toolkit.fluxcd.io/v1\nkind: ImagePolicy\nmetadata: {name: a, namespace: flux-system}\n" +
			"spec: {imageRepositoryRef: {name: webb}, policy: {semver: {range: 1.x}}}\n" +
			inFluxSystem("image.toolkit.fluxcd.io/v1", "ImageRepository", "web", "interval: 5m, image: web"),
		"web/alert.yaml": "apiVersion: notification.toolkit.fluxcd.io/v1beta3\nkind: Alert\nmetadata: {name: a, namespace: flux-system}\n" +
			"spec: {providerRef: {name: slak}, eventSources: [{kind: Kustomization, name: web}]}\n" +
			inFluxSystem("notification.toolkit.fluxcd.io/v1beta3", "Provider", "slack", "type: slack"),
	}
	RequireFindings(t, Checked(t, RepositoryOf(t, files)), []string{"warning source-missing web/alert.yaml:4", "warning source-missing web/policy.yaml:4"})
}
