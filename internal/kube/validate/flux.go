package validate

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// fluxTable has a line for each schema that one of Flux's API versions has had: the minor versions of Flux with it,
// the group, the kind, the version and the schema. A cluster test generates it from Flux's API types.
//
//go:embed flux-crds.tsv
var fluxTable string

// fluxSchema is one line of that.
type fluxSchema struct {
	version      string
	since, until int
	compiled     func() *customSchema
}

//nolint:gochecknoglobals // It is read once, and never changes.
var fluxSchemas = sync.OnceValue(func() map[manifest.GroupKind][]fluxSchema {
	schemas := map[manifest.GroupKind][]fluxSchema{}
	for line := range strings.Lines(fluxTable) {
		columns := strings.Split(line, "\t")
		minors, kind := strings.Fields(columns[0]), manifest.GroupKind{Group: columns[1], Kind: columns[2]}
		since, _ := strconv.Atoi(minors[0]) // The generator writes numbers.
		until, _ := strconv.Atoi(minors[len(minors)-1])
		compiled := sync.OnceValue(func() *customSchema { return compile([]byte(columns[4]), true) })
		schemas[kind] = append(schemas[kind], fluxSchema{columns[3], since, until, compiled})
	}
	for _, ofKind := range schemas {
		slices.SortFunc(ofKind, func(a, b fluxSchema) int { return cmp.Compare(a.since, b.since) })
	}
	return schemas
})

// checkFlux holds an object against the schema that its API version has in the cluster's Flux, or had last.
func checkFlux(root *node, ofKind []fluxSchema) {
	own := lists.Filter(ofKind, func(s fluxSchema) bool { return s.version == path.Base(root.object.APIVersion()) })
	had := lists.Filter(own, func(s fluxSchema) bool { return s.since <= root.fluxMinor })
	switch {
	case len(ofKind) == 0:
		root.at("kind").invalid("must be one that Flux has in this group: " + anyOf(fluxKinds()[root.id.Group]) + ".")
	case len(own) == 0:
		versions := lists.SortedSet(lists.Map(ofKind, func(s fluxSchema) string { return s.version }))
		root.at("apiVersion").invalid("must be a version that Flux has: " + anyOf(versions) + ".")
	case root.fluxMinor < oldestFlux:
		own[len(own)-1].compiled().check(root)
	case len(had) == 0:
		root.at("apiVersion").invalid(fmt.Sprintf("needs Flux 2.%d or later.", own[0].since))
	default:
		had[len(had)-1].compiled().check(root)
	}
}

// oldestFlux is the first minor version in the table.
const oldestFlux = 3

// fluxKinds has the kinds of each of Flux's API groups.
//
//nolint:gochecknoglobals // It is worked out once, and never changes.
var fluxKinds = sync.OnceValue(func() map[string][]string {
	kinds := map[string][]string{}
	for kind := range fluxSchemas() {
		kinds[kind.Group] = lists.SortedSet(append(kinds[kind.Group], kind.Kind))
	}
	return kinds
})

// isPastTable reports whether the cluster's Flux is newer than any that has a line.
func (v *Validator) isPastTable() bool {
	all := slices.Concat(slices.Collect(maps.Values(fluxSchemas()))...)
	return lists.Every(all, func(s fluxSchema) bool { return s.until < v.fluxMinor })
}
