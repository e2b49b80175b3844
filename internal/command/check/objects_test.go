package check_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/command/check"
	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

func TestBuiltObjectsShowNoValueOfASecret(t *testing.T) {
	t.Parallel()
	const (
		secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: default}\n"
		holder = "apiVersion: a.example.com/v1\nkind: Set\nmetadata: {name: a, namespace: default}\n"
	)
	for text, want := range map[string]string{
		secret + "data: {a: hunter1}\ntype: Opaque":                                                      "a: KGhpZGRlbik=",
		secret + "stringdata: {a: hunter1}":                                                              `a: "(hidden)"`,
		secret + "stringData: a=hunter1":                                                                 `stringData: "(hidden)"`,
		secret + "stringData: [hunter1]":                                                                 `stringData: "(hidden)"`,
		holder + "spec: {all: [{kind: Secret, metadata: {name: b}, stringData: {a: hunter1}}]}":          `a: "(hidden)"`,
		secret + "stringData: {a:hunter1}":                                                               `(hidden)`,
		strings.Replace(secret, "Secret", "secret", 1) + "stringData: {a: hunter1}":                      `a: "(hidden)"`,
		strings.Replace(secret, "}", ", stringData: {a: hunter1}}", 1):                                   `a: "(hidden)"`,
		strings.Replace(holder, "Set", "Secret", 1) + "spec: {vault: main}":                              "vault: main",
		holder + "spec: {make: {apiVersion: v1, kind: Secret, name: other, data: {data: {a: hunter1}}}}": "name: other",
		holder + "spec: {from: [{apiVersion: v1, kind: Secret, name: other}]}":                           "name: other",
	} {
		var out strings.Builder
		result := Checked(t, RepositoryOf(t, Files{"clusters/prod/apps.yaml": Flux("web", "web"), "web/a.yaml": text}))
		if err := check.WriteObjects(&out, result.Clusters); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(out.String(), "hunter") || !strings.Contains(out.String(), want) {
			t.Errorf("%s\ngot\n%s\nwant %s", text, &out, want)
		}
	}
}
