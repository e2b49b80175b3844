package migrationtest

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
)

// OwnURL is the repository itself, as a key of an Application's source.
const OwnURL = "repoURL: 'git@gitlab.example.com:iac/kubernetes.git'"

// Application deploys a folder to the namespace of its own name. source has further keys in flow style, and spec further lines.
func Application(name, dir, source string, spec ...string) string {
	if !strings.Contains(source, "repoURL") {
		source = OwnURL + ", path: " + dir + ", " + source
	}
	if !strings.Contains(strings.Join(spec, ""), "syncPolicy") {
		spec = append(spec, "  syncPolicy: {automated: {prune: true, selfHeal: true}}")
	}
	return Object("argoproj.io/v1alpha1", "Application", "argocd/"+name,
		append([]string{"spec:", "  project: default", "  destination: {name: prod, namespace: " + name + "}", "  source: {" + source + "}"}, spec...)...)
}

// Web is the Application web over src/web, which has one ConfigMap, with more files.
func Web(source string, more Files, spec ...string) Files {
	repo := Files{"argocd/web.yaml": Application("web", "src/web", source, spec...), "src/web/a.yaml": ConfigMap("a")}
	maps.Copy(repo, more)
	return repo
}

// RunArgoScenarios is RunScenarios for Argo CD.
func RunArgoScenarios(t *testing.T, scenarios map[string]Scenario) {
	t.Helper()
	for name, s := range scenarios {
		s.Read = argocd.Listing{}.Discover
		scenarios[name] = s
	}
	RunScenarios(t, scenarios)
}
