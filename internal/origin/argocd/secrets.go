package argocd

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

var (
	secretKey = regexp.MustCompile(`(?i)(?:password|passwd|passphrase|token|secrets?|(?:secret|api|private|access|license)_?key)$`)
	// referenceKey is a secretKey that by custom names a Secret, or a key in one.
	referenceKey = regexp.MustCompile(`(?i)existing|(?:pull|tls|create)_?secrets?$`)
	secretText   = regexp.MustCompile(`PRIVATE KEY-----|://[^/\s:@]*:[^/\s@]+@`)
)

// refuseSecrets stops a value that was only ever given to the cluster, as with argocd app set, from reaching Git.
func (r *reader) refuseSecrets(s *source) {
	refuse := func(field, what, text string) {
		if text != "" && !r.isInGit(text) {
			s.app.findings.Add(finding.ArgoSecretValue.At(s.locate(field), "%s of %s looks like a secret, and is not in Git.", what, s.app.name()))
		}
	}
	for _, release := range s.releases {
		for _, layer := range release.Layers {
			if layer.File == "" {
				findSecrets("", false, layer.Values, func(key, text string) { refuse("helm", "The Helm value "+key, text) })
			}
		}
	}
	for _, patch := range value.At[value.List](s.spec, "kustomize", "patches") {
		text := value.At[string](patch, "patch")
		if value.At[string](patch, "target", "kind") == "Secret" || strings.Contains(text, "kind: Secret") || secretText.MatchString(text) {
			refuse("kustomize", "A patch", text)
		}
	}
}

// findSecrets visits the texts that look like one by themselves, by their key, or by being directly below the key secrets.
func findSecrets(key string, isAmongSecrets bool, val value.Value, visit func(key, text string)) {
	switch val := val.(type) {
	case value.Map:
		for _, inner := range slices.Sorted(maps.Keys(val)) {
			if name, isPair := val["name"].(string); isPair && inner == "value" {
				findSecrets(name, false, val[inner], visit)
			} else {
				findSecrets(inner, key == "secrets" && inner != "name", val[inner], visit)
			}
		}
	case value.List:
		for _, item := range val {
			findSecrets(key, false, item, visit)
		}
	case string:
		if isAmongSecrets || secretText.MatchString(val) || secretKey.MatchString(key) && !referenceKey.MatchString(key) {
			visit(key, val)
		}
	}
}

// isInGit reports whether one file has each line of a text, however it indents them.
func (r *reader) isInGit(text string) bool {
	return slices.ContainsFunc(r.tree.Paths(), func(name string) bool {
		if !kube.IsYAML(name) {
			return false
		}
		data, _ := r.tree.ReadFile(name) // A file that cannot be read holds nothing.
		return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
			return !bytes.Contains(data, []byte(strings.TrimSpace(line)))
		})
	})
}
