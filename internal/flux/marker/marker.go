// Package marker reads the comments that tell Flux's image automation which values to rewrite.
package marker

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Word is in every marker.
const Word = "$imagepolicy"

// Marker is one line that mentions an image policy.
type Marker struct {
	finding.Position
	Policy manifest.ID
	// Part is "name", "tag" or "digest", or empty for the whole image.
	Part string
	// Dead says why automation never acts on it. It is empty for a marker that works.
	Dead string
}

// Comment returns the marker's text, for a part of the image.
func (m Marker) Comment(part string) string {
	reference := strings.TrimSuffix(m.Policy.Namespace+":"+m.Policy.Name+":"+part, ":")
	return fmt.Sprintf(`# {%q: %q}`, Word, reference)
}

var comment = regexp.MustCompile(`[ \t]*#[^#]*\$imagepolicy.*`)

// In returns the markers of a file.
func In(name string, data []byte) []Marker {
	if !bytes.Contains(data, []byte(Word)) {
		return nil
	}
	var markers []Marker
	docs, _ := yamledit.Split(data) // A file that is not YAML has other findings.
	for _, doc := range docs {
		_, root, err := yamledit.Decode(doc.Text)
		if err != nil || root == nil {
			continue
		}
		onValues := map[int]string{}
		collect(root, onValues)
		for i, line := range strings.Split(string(doc.Text), "\n") {
			// A line that is commented out whole is nobody's marker any more.
			text := comment.FindString(line)
			if text != "" && (!strings.HasPrefix(strings.TrimSpace(line), "#") || text == line) {
				markers = append(markers,
					read(finding.Position{File: name, Line: doc.Line + i}, onValues[i+1], text == line, root))
			}
		}
	}
	return markers
}

func collect(node *yaml.Node, onValues map[int]string) {
	if node.Kind == yaml.ScalarNode && strings.Contains(node.LineComment, Word) {
		onValues[node.Line] = node.LineComment
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 1 {
			collect(child, onValues)
		}
	}
}

func read(at finding.Position, text string, alone bool, root *yaml.Node) Marker {
	m := Marker{Position: at}
	var fields map[string]string
	err := json.Unmarshal([]byte(strings.TrimLeft(text, "# ")), &fields)
	parts := append(strings.Split(fields[Word], ":"), "")
	switch {
	case alone:
		m.Dead = "it is on a line of its own, and must follow its value"
	case text == "":
		m.Dead = "it is not a comment on a value. Inside a string, such as a patch, it is only text"
	case root.Kind != yaml.MappingNode:
		m.Dead = "its file is a list, such as a JSON patch, and automation reads only mappings"
	case err != nil || len(parts) < 3 || len(parts) > 4 ||
		!slices.Contains([]string{"", "name", "tag", "digest"}, parts[2]):
		m.Dead = `it must read {"$imagepolicy": "NAMESPACE:POLICY"}, with :name, :tag or :digest after that for a part`
	default:
		m.Policy, m.Part = fluxapi.ID(fluxapi.ImageGroup, "ImagePolicy", parts[0], parts[1]), parts[2]
	}
	return m
}

// Automations are a repository's ImageUpdateAutomations.
type Automations []manifest.Object

// FindAutomations searches a whole tree.
func FindAutomations(tree *filetree.Tree) Automations {
	return kube.Search(tree, "ImageUpdateAutomation")
}

// Miss reports whether there are automations and none reads a file. Without any, they may be kept elsewhere.
func (a Automations) Miss(name string) bool {
	return len(a) > 0 && !slices.ContainsFunc(a, func(automation manifest.Object) bool {
		dir := automation.Text("spec", "update", "path")
		return build.Unresolved(dir) || filetree.Within(name, build.Dir(dir))
	})
}
