package edit_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	k8syaml "sigs.k8s.io/yaml"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// longWays reads a document with kubectl's parser, and as Flux does: through kustomize, and then that parser.
func longWays(doc string) (agent, flux value.Value, err error) {
	if err := k8syaml.Unmarshal([]byte(doc), &agent); err != nil {
		return nil, nil, err
	}
	node, err := kyaml.Parse(doc)
	if err != nil {
		return nil, nil, err
	}
	text, err := node.MarshalJSON()
	if err == nil {
		text, err = k8syaml.JSONToYAML(text)
	}
	if err == nil {
		err = k8syaml.Unmarshal(text, &flux)
	}
	return agent, flux, err
}

func TestPlainAgreesWithTheLongWays(t *testing.T) {
	pieces := []string{"0", "1", "9", "07", "0x", "0o", "0b", "e", "E", "_", "-", "+", ".", ":", " ", "~", "=", "<<", "inf", "nan", "NaN", "y", "No", "off",
		"true", "True", "null", "2024-01-02", "T10:00:00Z", "m", "é", "\u0085", "\u2028", "\u00a0", "\t", "#", "*", "!", `\n`, `\t`, `\x7f`, "\n  ", "\n   ", "\n\n  "}
	forms := []string{"k: %s\n", "k: '%s'\n", "k: \"%s\"\n", "k: |\n  %s\n", "k: |-\n  %s\n", "k: >\n  %s\n", "%s: v\n", "'%s': v\n", "k: [%s]\n", "k: {a: %s}\n"}
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 20000 {
		var text strings.Builder
		for range 1 + random.IntN(4) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		doc := fmt.Sprintf(forms[random.IntN(len(forms))], text.String())
		var tree yaml.Node
		if yaml.Unmarshal([]byte(doc), &tree) != nil || len(tree.Content) == 0 || tree.Content[0].Kind != yaml.MappingNode {
			continue
		}
		val, plain := yamledit.Plain(tree.Content[0])
		if !plain {
			continue
		}
		taken++
		decoded, _, _ := yamledit.Decode([]byte(doc))
		if agent, flux, err := longWays(doc); err != nil || !value.Equal(decoded, agent) || !value.Equal(val, flux) {
			t.Errorf("%q is plain %#v, but %#v to the agent and %#v to Flux (%v)", doc, val, agent, flux, err)
		}
	}
	if taken < 5000 {
		t.Errorf("only %d documents took the short way", taken)
	}
}
