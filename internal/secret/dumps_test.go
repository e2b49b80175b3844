package secret_test

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/secret"
)

func TestAMessageLosesItsDumpsAndKeepsItsCause(t *testing.T) {
	t.Parallel()
	for message, want := range map[string]string{
		"trouble configuring builtin PatchTransformer with config: `\npatch: LEAK\n`: unable to parse SM or JSON patch from [patch: \"LEAK\"]": "trouble configuring builtin PatchTransformer: unable to parse SM or JSON patch",
		"configmap db illegally repeats the key `DB_PASS`":                                   "configmap db illegally repeats the key DB_PASS",
		"configmap db illegally repeats the key `A LEAK`":                                    "configmap db illegally repeats the key",
		"loading KV pairs: env source files: [db.env]: line 0 has invalid utf8 bytes : LEAK": "db.env has a line that is not UTF-8",
		"loading KV pairs: literal sources [a:LEAK]: invalid literal source a:LEAK":          "a generator has a literal that is not KEY=VALUE",
		`Job/once is invalid: Invalid value: {"env":[{"value":"LEAK"}]}: field is immutable`: "Job/once is invalid: Invalid value: …: field is immutable",
		`Job/once is invalid: Invalid value: {"a":{},"value":"LEAK`:                          "Job/once is invalid: Invalid value",
	} {
		if got := secret.WithoutDumps(message); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
