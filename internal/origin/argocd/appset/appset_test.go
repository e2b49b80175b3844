package appset

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestExpand(t *testing.T) {
	t.Parallel()
	tree := filetree.FromStrings(map[string]string{
		"apps/api/a.yaml": "", "apps/web/a.yaml": "", "apps/old/a.yaml": "", "envs/eu.json": `{"cluster": {"name": "eu"}}`,
	})
	const refused = "refused"
	for name, test := range map[string]struct{ spec, nameTemplate, want string }{
		"a list":          {"generators: [{list: {elements: [{name: a}, {name: b}]}}]", "{{name}}", "a b"},
		"a list as text":  {`generators: [{list: {elementsYaml: "[{name: c}]"}}]`, "{{name}}", "c"},
		"folders":         {"generators: [{git: {directories: [{path: apps/*}, {path: apps/old, exclude: true}]}}]", "{{path.basename}}", "api web"},
		"files":           {"generators: [{git: {files: [{path: envs/*.json}]}}]", "{{cluster.name}}", "eu"},
		"a Go template":   {"goTemplate: true, generators: [{git: {files: [{path: envs/*.json}]}}]", "{{ .cluster.name | upper | lower }}-x", "eu-x"},
		"the environment": {"goTemplate: true, generators: [{list: {elements: [{name: a}]}}]", `{{ env "HOME" }}`, refused},
		"clusters":        {"generators: [{clusters: {}}]", "{{name}}", refused},
		"a matrix":        {"generators: [{matrix: {generators: []}}]", "{{name}}", refused},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			object := kubetest.Object(t, "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: all, namespace: argocd}, spec: {"+
				test.spec+", template: {metadata: {name: '"+test.nameTemplate+"'}, spec: {project: default}}}}")
			set, err := argoapi.ReadSet(object)
			if err != nil {
				t.Fatal(err)
			}
			made, failure := Expand(object, set, func(int, argoapi.GitGenerator) *filetree.Tree { return tree })
			got := strings.Join(lists.Map(made, func(a manifest.Object) string { return a.ID().Name }), " ")
			if failure != nil {
				got = refused
			}
			if got != test.want {
				t.Errorf("got %q (%v), want %q", got, failure, test.want)
			}
		})
	}
}
