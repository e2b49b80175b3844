package status

import (
	"encoding/base64"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report/redact"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// shareSecretWords tells each subject the words of the Secrets' values, less those that Git has in the open.
func shareSecretWords(subjects []*Subject) {
	secret := map[string]bool{}
	for _, s := range subjects {
		s.secretWords = secret
		for _, word := range tellingWords(s.secretValues()) {
			secret[word] = true
		}
	}
	for _, s := range subjects {
		if len(secret) > 0 && !s.Built.Is("", "Secret") {
			for _, word := range tellingWords(s.Offline.Fields) {
				delete(secret, word)
			}
		}
	}
}

// secretValues returns a Secret's values in Git and in the cluster, both encoded and not.
func (s *Subject) secretValues() value.List {
	if !s.Built.Is("", "Secret") {
		return nil
	}
	holders := []value.Map{s.Live.Fields}
	if !kube.NeedsDecryption(s.Built) {
		holders = append(holders, s.Built.Fields)
	}
	var values value.List
	for _, holder := range holders {
		values = append(values, holder["data"], holder["stringData"])
		for _, encoded := range value.At[value.Map](holder, "data") {
			decoded, _ := base64.StdEncoding.DecodeString(value.At[string](encoded)) // The validator reports a bad encoding.
			values = append(values, string(decoded))
		}
	}
	return values
}

func (s *Subject) quotesSecret(val value.Value) bool {
	return slices.ContainsFunc(tellingWords(val), func(word string) bool { return s.secretWords[word] })
}

// tellingWords looks at values, and not at keys.
func tellingWords(val value.Value) []string {
	var words []string
	switch val := val.(type) {
	case string:
		return redact.TellingWords(val)
	case value.Map:
		for _, child := range val {
			words = append(words, tellingWords(child)...)
		}
	case value.List:
		for _, child := range val {
			words = append(words, tellingWords(child)...)
		}
	}
	return words
}
