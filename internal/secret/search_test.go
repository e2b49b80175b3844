package secret

import (
	"fmt"
	"strings"
	"testing"
)

func shown(text string) string {
	mask := InFile([]byte(text))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = line[:min(len(line), mask.Visible(i))]
	}
	return strings.Join(lines, "\n")
}

// In each case every LEAK must go and every KEEP must stay.
func forms() map[string]string {
	return map[string]string{
		"block":               "kind: Secret\nmetadata:\n  name: KEEP\ndata:\n  KEEP: LEAK\nstringData:\n  \"KEEP\": 'LEAK'\ntype: KEEP\n",
		"kind last":           "data:\n  a: LEAK\nkind: Secret",
		"documents":           "kind: ConfigMap\ndata:\n  a: KEEP\n---\nkind: Secret\ndata:\n  a: LEAK\n...\n---\nkind: ConfigMap\ndata:\n  a: KEEP\n",
		"List":                "kind: List\nitems:\n- kind: Secret\n  data:\n    a: LEAK\n- name: KEEP\n- data: {a: LEAK}\n  kind: Secret\n",
		"SecretList":          "kind: SecretList\nmetadata: {}\nitems:\n- data:\n    a: LEAK\n",
		"flow":                "{kind: Secret, metadata: {name: éééKEEP}, data: {a: LEAK}, stringData: {b: LEAK}}\n",
		"flow over lines":     "{data: {a: \"LEAK\n  LEAK\"}, kind: Secret,\n  type: KEEP}\n",
		"flow key alone":      "kind: Secret\ndata: {\n  LEAK,\n  a:LEAK\n}\n",
		"JSON":                "{\n\t\"kind\": \"Secret\",\n\t\"data\": {\n\t\t\"KEEP\": \"LEAK\"\n\t},\n\t\"type\": \"KEEP\"\n}\n",
		"JSON stream":         "{\"kind\":\"Namespace\"}\n{\"kind\":\"Secret\",\"data\":{\"a\":\"LEAK\"}}\n",
		"block scalars":       "kind: Secret\nstringData:\n  a: | # LEAK\n    LEAK: LEAK\n\n    ---\n    # LEAK\n  b: >-\n    LEAK\n  c:\n    LEAK\n    LEAK\ntype: KEEP\n",
		"comments":            "# LEAK\nkind: Secret\ndata: # LEAK\n  # LEAK\n  a: x # LEAK\n# LEAK\ntype: KEEP\n",
		"only comments":       "kind: Secret\ndata:\n  # a: LEAK\ntype: KEEP\n",
		"commented out":       "name: KEEP\n# kind: Secret\n# data:\n#   a: LEAK\n",
		"anchored value":      "kind: Secret\nmetadata:\n  labels:\n    a: &v LEAK\n  name: KEEP\ndata:\n  a: *v\n",
		"anchored map":        "x: &v LEAK\ny: &m\n  a: *v\n  b: LEAK\nz: KEEP\ns:\n  kind: Secret\n  data:\n    <<: *m\n",
		"merged data":         "x: &m\n  data:\n    a: LEAK\ns:\n  kind: Secret\n  <<: *m\n",
		"merged kind":         "x: &m\n  kind: Secret\ns:\n  <<: [*m]\n  data:\n    a: LEAK\n",
		"aliased kind":        "x: &k Secret\ny: &d data\nkind: *k\n*d :\n  a: LEAK\n",
		"anchor in other doc": "x: &v LEAK\n---\nkind: Secret\ndata:\n  a: *v\n",
		"anchor cycle":        "&a\nkind: Secret\n<<: *a\ndata: &d\n  a: *d\n  b: LEAK\n",
		"quoted keys":         "\"kind\": 'Sec\x72et'\n'data':\n  a: LEAK\n? stringData\n: b: LEAK\n",
		"escaped kind":        "kind: \"Sec\\x72et\"\ndata:\n  a: LEAK\n",
		"last applied":        "kind: Secret\nmetadata:\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      {\"x\":\"LEAK\"}\n    other: KEEP\n",
		"lost indentation":    "kind: Secret\nmetadata:\n  name: KEEP\ndata:\npassword: LEAK\n",
		"patch":               "patches:\n  - patch: |\n      kind: Secret\n      metadata:\n        name: KEEP\n\n      data:\n        KEEP: LEAK\n  - path: KEEP\n",
		"folded patch":        "patches:\n  - patch: >\n      {kind: Secret,\n      data: {a: LEAK}}\n  - path: KEEP\n",
		"quoted patch":        "patch: \"kind: Secret\\ndata:\\n  a: LEAK\"\nother: KEEP\n",
		"patch by target":     "patch: |\n  kind: any\n  data:\n    a: LEAK\ntarget:\n  kind: Secret\n  name: KEEP\n",
		"JSON patch":          "target: {kind: Secret}\npatch: |\n  - op: add\n    path: /metadata/namespace\n    value: KEEP\n  - value: LEAK\n    path: /data/a\n",
		"JSON patch file":     "- op: add\n  path: /stringData/KEEP\n  value: LEAK\n",
		"generator":           "secretGenerator:\n- name: KEEP\n  literals:\n  - a=LEAK\n  - b=LEAK\nconfigMapGenerator:\n- literals:\n  - a=KEEP\n",
		"script":              "name: KEEP\nscript: |\n  kubectl apply -f - <<END\n  kind: Secret\n  data: {a: LEAK}\n  END\n",
		"does not parse":      "{{ if x }}\nkind: Secret\ndata:\n  a: LEAK\n",
		"other line breaks":   "a: \"x\u2028\u2028\u0085y\"\nkind: Secret\ndata: {a: LEAK}\nb: c\nd: e\n",
		"lone returns":        "kind: Secret\rdata:\r  a: LEAK\rtype: x\r",
		"no Secret":           "# KEEP\nkind: Deployment\nenvFrom:\n- secretRef: {name: KEEP}\ndata: {a: KEEP}\n",
		"reference":           "# KEEP\nkind: HelmRelease\nvaluesFrom:\n- kind: Secret\n  name: KEEP\n",
		"not YAML":            "KEEP: [\n",
	}
}

func TestSecretValuesAreHidden(t *testing.T) {
	for name, text := range forms() {
		for variant, text := range map[string]string{"LF": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\ufeff" + text} {
			if got := shown(text); strings.Contains(got, "LEAK") || strings.Count(got, "KEEP") != strings.Count(text, "KEEP") {
				t.Errorf("%s, %s shows:\n%s", name, variant, got)
			}
		}
	}
}

func TestAliasesAreFollowedOnce(t *testing.T) {
	var text strings.Builder
	text.WriteString("a0: &a0 LEAK\n")
	for i := range 60 {
		fmt.Fprintf(&text, "a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	if got := shown(text.String() + "s: {kind: Secret, data: *a60}\n"); strings.Contains(got, "LEAK") {
		t.Errorf("shows:\n%s", got)
	}
}

// Whatever comes before it, a Secret in a document of its own stays hidden.
func FuzzSecrets(f *testing.F) {
	for _, text := range forms() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, before string) {
		shown(before)
		got := shown(before + "\n---\nkind: Secret\ndata:\n  a: hunter2\n")
		if strings.HasSuffix(got, "hunter2\n") {
			t.Errorf("shows:\n%s", got)
		}
	})
}
