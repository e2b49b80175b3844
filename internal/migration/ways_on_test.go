package migration_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// offered returns the flags of the commands that end a blocked run.
func offered(t *testing.T, repo files, discover origin.Discover) string {
	t.Helper()
	result, err := migration.Run(t.Context(), repository(repo), discover, migration.Options{})
	if err != nil || !result.Report.Failed() {
		t.Fatalf("the run is not blocked: %v", err)
	}
	var flags []string
	for _, way := range migration.WaysOn(t.Context(), repository(repo), discover, migration.Options{}, result) {
		flags = append(flags, way.Flags...)
	}
	return strings.Join(flags, " ")
}

func TestTheCommandThatEndsABlockedRun(t *testing.T) {
	const bad, other = "k8s/web/bad.yaml", "k8s/web/another.yaml"
	const exclude, none = "--exclude=" + bad, ""
	placeholder := deployment("web", "{name: web, image: 'web:<TAG>'}")
	rejected := configMap("b", "data: {port: 80}")
	reader := deployment("web", "{name: web, image: web, envFrom: [{configMapRef: {name: b}}]}")
	laptop := deployment("web", "{name: web, image: dev}")
	badNamespace := namespace("shop") + "spec: 1\n"
	filtered := config("k8s/**", "resource_exclusions: [{kinds: [Secret]}]")
	for name, test := range map[string]struct {
		repo files
		want string
	}{
		"a placeholder":       {files{bad: placeholder}, exclude},
		"a rejected object":   {files{bad: rejected}, exclude},
		"an unknown field":    {files{bad: configMap("b", "date: {a: b}")}, exclude},
		"a partial object":    {files{bad: object("apps/v1", "Deployment", "web", "spec: {replicas: 2}")}, exclude},
		"a removed API":       {files{bad: object("extensions/v1beta1", "Ingress", "web")}, exclude},
		"a misspelt kind":     {files{bad: object("v1", "Configmap", "b")}, exclude},
		"two blocked objects": {files{bad: documents(placeholder, rejected)}, exclude},
		"no manifest":         {files{bad: "a: b\n"}, "--allow=not-a-manifest"},
		"both":                {files{bad: placeholder, other: "a: b\n"}, "--allow=not-a-manifest " + exclude},

		"a sound object after it":       {files{bad: documents(placeholder, configMap("b"))}, none},
		"a sound object before it":      {files{bad: documents(configMap("b"), placeholder)}, none},
		"an object beside no manifest":  {files{bad: documents(configMap("b"), "a: b\n")}, none},
		"pods read it":                  {files{bad: rejected, other: reader}, none},
		"pods read it in lower case":    {files{bad: configMap("B"), other: reader}, none},
		"a Namespace in use":            {files{bad: badNamespace, other: configMap("shop/b")}, none},
		"another copy would take over":  {files{bad: placeholder, other: laptop}, none},
		"a kustomization would be lost": {files{"k8s/web/kustomization.yaml": "namePrefix: prod-\n"}, none},
		"a filter would be lost":        {files{prodConfig: filtered}, none},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test.repo["k8s/web/a.yaml"] = configMap("a")
			if test.repo[prodConfig] == "" {
				test.repo[prodConfig] = config("k8s/**")
			}
			if got := offered(t, test.repo, agent.Discover); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnApplicationThatCannotRunStaysWithArgo(t *testing.T) {
	repo := web("", files{
		"argocd/api.yaml":  application("api", "src/api", ""),
		"src/api/api.yaml": deployment("api", "{name: api, image: 'api:<TAG>'}"),
	})
	if got := offered(t, repo, argocd.Listing{}.Discover); got != "--exclude=api" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyHarmlessBlockersAreAcceptedUnasked(t *testing.T) {
	harmless := []finding.Code{
		finding.DuplicateProject, finding.ProjectIDInvalid, finding.ProjectIDUnquoted, finding.GlobsOverlap,
		finding.NotAManifest, finding.NamespaceOnClusterKind, finding.DependsOnInvalid,
	}
	for _, rule := range finding.Rules() {
		_, isAccepted := migration.Allowing(finding.List{rule.Code.At(finding.Position{File: "a.yaml"}, "")})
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
		repo := files{prodConfig: config("k8s/**")}
		repo["k8s/web/a.yaml"] = deployment("web", "{name: web, image: '"+image+"'}")
		said := describe(run(t, repo, migration.Options{}).Report.Findings)
		if strings.Contains(said, "blocker placeholder") != isPlaceholder {
			t.Errorf("%s:\n%s", image, said)
		}
	}
}
