package lint

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// patch is the text of one, and where its first line is.
type patch struct {
	text   string
	at     finding.Position
	target value.Map
	// listing is the kustomization that has it, or empty for the Flux Kustomization. item is its path there.
	listing string
	item    []string
}

// flaw says why kustomize cannot read it, if that is for one of the usual reasons.
func (p patch) flaw() (reason, fix string) {
	body, _, _ := yamledit.Decode([]byte(p.text)) // What does not decode is no mapping.
	switch _, isMerge := body.(value.Map); {
	case isMerge && (value.Get(body, "kind") == nil || value.Get(body, "metadata", "name") == nil):
		return "merges, and lacks a kind or a metadata.name", "add both; with a target, any name will do"
	case strings.HasPrefix(p.text, "[") && !json.Valid([]byte(p.text)):
		return "starts with [, and is no JSON", "quote its keys and texts, or write each operation after a dash"
	default:
		return "", ""
	}
}

// syntaxError returns the first, with its line in the file that has the patch.
func (p patch) syntaxError() (at finding.Position, reason string) {
	docs, _ := yamledit.Split([]byte(p.text)) // kustomize has its own words for a bad separator.
	for _, doc := range docs {
		_, _, err := new(yamledit.Decoder).DecodeDocument(doc)
		if syntax, isSyntax := errors.AsType[*yamledit.Error](err); isSyntax {
			return finding.Position{File: p.at.File, Line: p.at.Line + max(syntax.Line, 1) - 1}, syntax.Reason
		}
	}
	return at, ""
}

// removal is a step of a patch that takes fields away.
type removal struct {
	at finding.Position
	// op is a JSON patch's, and empty for a merge patch.
	op    string
	path  []string
	value value.Value
}

func (r removal) covers(field []string) bool {
	return len(r.path) <= len(field) && slices.Equal(r.path, field[:len(r.path)])
}

func (r removal) explain(object manifest.Object, lost string) finding.Finding {
	pointer := "/" + strings.Join(r.path, "/")
	fields, replaces := r.value.(value.Map)
	if !replaces || r.op == "" {
		return finding.PatchRemovesField.At(r.at, "%s lacks %s, because this patch removes %s.",
			object.ID(), lost, pointer)
	}
	var steps []string
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		shown := "..."
		if text, ok := fields[key].(string); ok {
			shown = yamledit.Quote(text)
		}
		steps = append(steps, fmt.Sprintf("{op: add, path: %s/%s, value: %s}", pointer, key, shown))
	}
	return finding.PatchRemovesField.At(r.at,
		"%s lacks %s, because this op: %s replaces the whole map at %s.", object.ID(), lost, r.op, pointer).
		WithFix("patch each field by itself: %s", strings.Join(steps, ", "))
}

// findRemoval returns the last step of the Kustomization's patches that takes a field from an object.
func findRemoval(ks *build.Kustomization, written manifest.Object, field []string) (removal, bool) {
	for _, p := range slices.Backward(patchesOf(ks)) {
		docs, _ := yamledit.Split([]byte(p.text)) // The build has read it.
		for _, doc := range docs {
			val, root, _ := yamledit.Decode(doc.Text)
			if !p.selects(written.ID(), val) {
				continue
			}
			for _, step := range slices.Backward(removalsIn(val, root, field)) {
				if step.covers(field) && value.Get(step.value, field[len(step.path):]...) == nil {
					step.at = finding.Position{File: p.at.File, Line: p.at.Line + doc.Line - 1 + step.at.Line - 1}
					return step, true
				}
			}
		}
	}
	return removal{}, false
}

// findRemovalBelow is findRemoval for a rule about several fields. It names those that the step takes away.
func findRemovalBelow(
	ks *build.Kustomization, written, built manifest.Object, path []string,
) (cause removal, lost []string, found bool) {
	for _, d := range value.Compare(written.Fields, built.Fields) {
		if d.B != nil || !(removal{path: path}).covers(d.Path) {
			continue
		}
		if !found {
			cause, found = findRemoval(ks, written, d.Path)
		}
		for found && value.Get(built.Fields, d.Path[:len(d.Path)-1]...) == nil {
			d.Path = d.Path[:len(d.Path)-1] // A map that is gone counts as one field.
		}
		if found && cause.covers(d.Path) {
			lost = lists.AppendNew(lost, strings.Join(d.Path, "."))
		}
	}
	return cause, lost, found
}

func (p patch) selects(id manifest.ID, body value.Value) bool {
	if p.target == nil {
		return value.At[string](body, "kind") == id.Kind && value.At[string](body, "metadata", "name") == id.Name
	}
	matches := func(key, text string) bool {
		// The build has compiled it.
		matched, _ := regexp.MatchString("^(?:"+value.At[string](p.target, key)+")$", text)
		return matched || p.target[key] == nil
	}
	return matches("kind", id.Kind) && matches("name", id.Name)
}

// removalsIn lists a JSON patch's operations, or the nulls and $patch directives that a merge patch has
// on the way to field.
func removalsIn(body value.Value, root *yaml.Node, field []string) []removal {
	var steps []removal
	on := func(path ...string) finding.Position { return finding.Position{Line: yamledit.Line(root, path...)} }
	for i, operation := range value.At[value.List](body) {
		if op := value.At[string](operation, "op"); op != "test" {
			steps = append(steps, removal{
				on(strconv.Itoa(i)), op, strings.Split(value.At[string](operation, "path"), "/")[1:],
				value.Get(operation, "value"),
			})
		}
	}
	for depth, key := range field {
		val, present := value.At[value.Map](body, field[:depth]...)[key]
		if present && (val == nil || value.Get(val, "$patch") != nil) {
			steps = append(steps, removal{on(field[:depth+1]...), "", field[:depth+1], val})
		}
	}
	return steps
}

// patchesOf lists a Kustomization's patches in the order that they apply.
func patchesOf(ks *build.Kustomization) []patch {
	var patches []patch
	for _, name := range ks.Inputs.Kustomizations {
		k, root := decodeListing(ks, name)
		for _, list := range []string{"patchesStrategicMerge", "patches", "patchesJson6902"} {
			for i, item := range value.At[value.List](k, list) {
				p := patch{text: value.At[string](item, "patch"), target: value.At[value.Map](item, "target")}
				p.listing, p.item = name, []string{list, strconv.Itoa(i)}
				// An inline patch starts on the line after its key.
				p.at = finding.Position{File: name, Line: yamledit.Line(root, list, strconv.Itoa(i), "patch") + 1}
				file := path.Join(path.Dir(name), value.At[string](item, "path")+value.At[string](item))
				if ks.Artifact.IsFile(file) {
					text, _ := ks.Artifact.ReadFile(file)
					p.text, p.at = string(text), finding.Position{File: file, Line: 1}
				}
				p.at = ks.At(p.at)
				patches = append(patches, p)
			}
		}
	}
	for _, item := range kube.Items(ks.Definition, []string{"spec", "patches"}) {
		p := patch{
			text: ks.Definition.Text(kube.Below(item, "patch")...), at: ks.Position(kube.Below(item, "patch")...),
			target: value.At[value.Map](ks.Definition.Fields, kube.Below(item, "target")...), item: item,
		}
		p.at.Line++
		patches = append(patches, p)
	}
	return patches
}
