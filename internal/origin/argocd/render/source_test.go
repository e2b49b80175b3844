package render

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestASourceRendersAsArgoCDWould(t *testing.T) {
	t.Parallel()
	configMap := func(name string) string { return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}\n" }
	const kustomization = "src/kustomization.yaml"
	for name, test := range map[string]struct {
		source  string
		more    map[string]string
		objects string
		blocker finding.Code
	}{
		"a folder":               {objects: "a"},
		"with subfolders":        {source: "directory: {recurse: true}", objects: "a b"},
		"a star crosses folders": {source: "directory: {recurse: true, exclude: '*b.yaml'}", objects: "a"},
		"a file opts out":        {more: map[string]string{"src/c.yaml": "# +argocd:skip-file-rendering\n" + configMap("c")}, objects: "a"},
		"no manifest":            {more: map[string]string{"src/notes.yaml": "a: b\n"}, objects: "a"},
		"a kustomization":        {more: map[string]string{kustomization: "resources: [sub/b.yaml]"}, objects: "b"},
		"an override file":       {more: map[string]string{"src/.argocd-source.yaml": "directory: {recurse: true}"}, objects: "a b"},
		"a chart": {
			source:  "helm: {parameters: [{name: name, value: c}]}",
			more:    map[string]string{"src/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}", "src/templates/c.yaml": configMap("'{{ .Values.name }}'")},
			objects: "c",
		},
		"jsonnet":      {more: map[string]string{"src/c.jsonnet": "{}"}, objects: "a", blocker: finding.ArgoUnsupported},
		"two tools":    {source: "helm: {releaseName: a}, kustomize: {namePrefix: a}", blocker: finding.ArgoUnsupported},
		"a wrong type": {source: "directory: {recurse: 'true'}", objects: "a", blocker: finding.ArgoUnsupported},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := map[string]string{"src/a.yaml": configMap("a"), "src/sub/b.yaml": configMap("b")}
			maps.Copy(files, test.more)
			a := NewApplication(kubetest.Object(t, "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web}, "+
				"spec: {destination: {name: prod}, source: {repoURL: here, path: src, "+test.source+"}}}"))
			if !a.ReadSources() {
				t.Fatal(a.Findings)
			}
			s := a.Sources[0]
			s.Tree, s.Dir = filetree.FromStrings(files), "src"
			if err := (Renderer{Announce: func(string) {}}).Render(t.Context(), s); err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(lists.Map(a.Rendered(), func(o manifest.Object) string { return o.ID().Name }), " "); got != test.objects {
				t.Errorf("it renders %q, want %q", got, test.objects)
			}
			if blocker, _ := lists.Find(a.Findings, func(f finding.Finding) bool { return f.Severity == finding.Blocker }); blocker.Code != test.blocker {
				t.Errorf("the findings are %v", a.Findings)
			}
		})
	}
}

func TestAValueOfTheWrongTypeBlocksAtItsLine(t *testing.T) {
	t.Parallel()
	for _, field := range []string{
		"    targetRevision: 18.10",
		"    helm: {parameters: [{name: replicas, value: 3}]}",
		"    kustomize: {commonAnnotations: {port: 80}}",
		"  syncPolicy: {managedNamespaceMetadata: {labels: {mesh: true}}}",
	} {
		a := NewApplication(kubetest.Object(t, "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web}\n"+
			"spec:\n  destination: {name: prod}\n  source:\n    repoURL: here\n"+field+"\n"))
		a.ReadSources()
		if len(a.Findings) != 1 || a.Findings[0].Line != 8 || !strings.Contains(a.Findings[0].Fix, "in quotes") {
			t.Errorf("%s: got %+v", field, a.Findings)
		}
	}
}
