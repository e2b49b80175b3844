package migration_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestTheCommandThatEndsABlockedRun(t *testing.T) {
	const bad, other = "k8s/web/bad.yaml", "k8s/web/another.yaml"
	const exclude, none = "--exclude=" + bad, ""
	placeholder := Deployment("web", "{name: web, image: 'web:<TAG>'}")
	rejected := ConfigMap("b", "data: {port: 80}")
	reader := Deployment("web", "{name: web, image: web, envFrom: [{configMapRef: {name: b}}]}")
	laptop := Deployment("web", "{name: web, image: dev}")
	badNamespace := Namespace("shop") + "spec: 1\n"
	filtered := Config("k8s/**", "resource_exclusions: [{kinds: [Secret]}]")
	for name, test := range map[string]struct {
		repo Files
		want string
	}{
		"a placeholder":       {Files{bad: placeholder}, exclude},
		"a rejected object":   {Files{bad: rejected}, exclude},
		"an unknown field":    {Files{bad: ConfigMap("b", "date: {a: b}")}, exclude},
		"a partial object":    {Files{bad: Object("apps/v1", "Deployment", "web", "spec: {replicas: 2}")}, exclude},
		"a removed API":       {Files{bad: Object("extensions/v1beta1", "Ingress", "web")}, exclude},
		"a misspelt kind":     {Files{bad: Object("v1", "Configmap", "b")}, exclude},
		"two blocked objects": {Files{bad: Documents(placeholder, rejected)}, exclude},
		"no manifest":         {Files{bad: "a: b\n"}, "--allow=not-a-manifest"},
		"both":                {Files{bad: placeholder, other: "a: b\n"}, "--allow=not-a-manifest " + exclude},

		"a sound object after it":       {Files{bad: Documents(placeholder, ConfigMap("b"))}, none},
		"a sound object before it":      {Files{bad: Documents(ConfigMap("b"), placeholder)}, none},
		"an object beside no manifest":  {Files{bad: Documents(ConfigMap("b"), "a: b\n")}, none},
		"pods read it":                  {Files{bad: rejected, other: reader}, none},
		"pods read it in lower case":    {Files{bad: ConfigMap("B"), other: reader}, none},
		"a Namespace in use":            {Files{bad: badNamespace, other: ConfigMap("shop/b")}, none},
		"another copy would take over":  {Files{bad: placeholder, other: laptop}, none},
		"a kustomization would be lost": {Files{"k8s/web/kustomization.yaml": "namePrefix: prod-\n"}, none},
		"a filter would be lost":        {Files{ProdConfig: filtered}, none},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test.repo["k8s/web/a.yaml"] = ConfigMap("a")
			if test.repo[ProdConfig] == "" {
				test.repo[ProdConfig] = Config("k8s/**")
			}
			if got := Offered(t, test.repo, agent.Discover); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnApplicationThatCannotRunStaysWithArgo(t *testing.T) {
	repo := Web("", Files{
		"argocd/api.yaml":  Application("api", "src/api", ""),
		"src/api/api.yaml": Deployment("api", "{name: api, image: 'api:<TAG>'}"),
	})
	if got := Offered(t, repo, argocd.Listing{}.Discover); got != "--exclude=api" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyHarmlessBlockersAreAcceptedUnasked(t *testing.T) {
	harmless := []finding.Code{
		finding.DuplicateProject, finding.ProjectIDInvalid, finding.ProjectIDUnquoted, finding.GlobsOverlap,
		finding.NotAManifest, finding.NamespaceOnClusterKind, finding.DependsOnInvalid,
	}
	for _, rule := range finding.Rules() {
		var p outcome.Proposal
		p.Stop(finding.List{rule.Code.At(finding.Position{File: "a.yaml"}, "")})
		isAccepted := len(p.Route.WaysOn) > 0
		if isAccepted != slices.Contains(harmless, rule.Code) || isAccepted && !rule.Allowable {
			t.Errorf("%s: accepted by a printed command: %t, allowable: %t", rule.Code, isAccepted, rule.Allowable)
		}
	}
}

func TestAnImageThatCannotBePulledIsAPlaceholder(t *testing.T) {
	for image, isPlaceholder := range map[string]bool{
		"web:@TAG": true, "IMAGE_NAME": true, "web:#{Build}#": true, "web:": true, "team/Web:1": true,
		"web": false, "Registry.example.com:5000/a_b/web:V1.0-rc_1": false, "[::1]:5000/web:1@sha256:0a1b": false,
	} {
		repo := Files{ProdConfig: Config("k8s/**")}
		repo["k8s/web/a.yaml"] = Deployment("web", "{name: web, image: '"+image+"'}")
		said := Describe(Run(t, repo, migration.Options{}).Findings)
		if strings.Contains(said, "blocker placeholder") != isPlaceholder {
			t.Errorf("%s:\n%s", image, said)
		}
	}
}
