package secret_test

import (
	"cmp"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
)

func TestATextLosesOnlyTheWholeValuesOfATreesSecrets(t *testing.T) {
	t.Parallel()
	mask := secret.InTree(filetree.FromStrings(map[string]string{
		"web/login.yaml": `# This was in k8s-old.yaml.
kind: Secret
metadata: {name: login}
data: {a: VHIwIXViQDI=}
stringData:
  password: allow
  folder: shop-web-main
  project: platform/big-shared-tools
  values.yaml: |
    pullPolicy: IfNotPresent
    phrase: "correct horse battery"
sops: {kms: [{arn: "arn:aws:kms:eu-west-1:123456789012:key/abc"}]}
`,
		"web/kustomization.yaml":  "secretGenerator: [{name: db, envs: [db.env]}]",
		"web/db.env":              "LEVEL=debug\nDB: x9!k2@mq\nonlyAValue9f86\n",
		"shop-web-main/page.yaml": "kind: ConfigMap",
		"config.yaml":             "- id: platform/big-shared-tools",
	}), nil)
	for text, want := range map[string]string{
		`bad "Tr0!ub@2" and VHIwIXViQDI=: no match`:           `bad "[masked]" and [masked]: no match`,
		"cannot use correct horse battery as a number":        "cannot use [masked] as a number",
		"the keys data.onlyAValue9f86 and DB: x9!k2@mq":       "the keys data.[masked] and DB: [masked]",
		`pass --allow, and not "allow"`:                       `pass --allow, and not "[masked]"`,
		`k8s-old.yaml has "IfNotPresent", "debug", eu-west-1`: "",
		"shop-web-main/page.yaml, platform/big-shared-tools":  "",
	} {
		if got := mask(text); got != cmp.Or(want, text) {
			t.Errorf("%s\nbecomes %s", text, got)
		}
	}
}
