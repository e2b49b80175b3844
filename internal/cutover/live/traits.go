package live

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mostSurveyed bounds the objects that are read only to tell environments apart.
const mostSurveyed = 200

// trait is one value in one object. Its place does not count, so that an edit beside it does not hide it.
type trait struct {
	id        manifest.ID
	key, text string
}

// isPromoted reports the values that pass from one environment to the next, or that people set by hand.
func (t trait) isPromoted() bool { return t.key == "image" || t.key == "replicas" }

func traitsOf(objects []manifest.Object) sets.Set[trait] {
	traits := sets.New[trait]()
	var walk func(id manifest.ID, key string, val value.Value)
	walk = func(id manifest.ID, key string, val value.Value) {
		switch val := val.(type) {
		case value.Map:
			for name, child := range val {
				walk(id, name, child)
			}
		case value.List:
			for _, item := range val {
				walk(id, key, item)
			}
		default:
			// Flux's own annotations only tell how far a cutover has come.
			if val != nil && !strings.HasPrefix(key, fluxapi.KustomizeGroup) {
				traits.Insert(trait{id, key, fmt.Sprint(val)})
			}
		}
	}
	for _, object := range objects {
		if !fluxapi.IsFlux(object) && object.Annotation(fluxapi.AdoptedFrom) == "" {
			walk(object.ID(), "", object.Fields)
		}
	}
	return traits
}

func objectsOf(traits sets.Set[trait]) sets.Set[manifest.ID] {
	ids := sets.New[manifest.ID]()
	for t := range traits {
		ids.Insert(t.id)
	}
	return ids
}

// survey holds what sets each environment apart from some other, and which of that the cluster has.
type survey struct {
	names     []string
	telling   map[string]sets.Set[trait]
	inCluster sets.Set[trait]
	// everywhere are the objects that all the environments have.
	everywhere sets.Set[manifest.ID]
}

func surveyOf(ctx context.Context, client *kubeclient.Client, candidates []Candidate) survey {
	s := survey{names: namesOf(candidates), telling: map[string]sets.Set[trait]{}}
	common := traitsOf(candidates[0].Objects())
	s.everywhere = objectsOf(common)
	for _, c := range candidates {
		s.telling[c.Name] = traitsOf(c.Objects())
		s.everywhere = s.everywhere.Intersection(objectsOf(s.telling[c.Name]))
		common = common.Intersection(s.telling[c.Name])
	}
	ids := sets.New[manifest.ID]()
	for name, traits := range s.telling {
		s.telling[name] = traits.Difference(common)
		ids = ids.Union(objectsOf(s.telling[name]))
	}
	// By name first, so that the bound cuts every environment's objects alike.
	surveyed := slices.SortedFunc(maps.Keys(ids), func(a, b manifest.ID) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Compare(b))
	})
	surveyed = surveyed[:min(len(surveyed), mostSurveyed)]
	s.inCluster = traitsOf(parallel.Map(surveyed, func(id manifest.ID) manifest.Object {
		live, _ := client.Get(ctx, "", id) // What the user may not read tells nothing.
		return live
	}))
	return s
}

// bestFits returns the environments of which the cluster has the largest share of the traits that count,
// or all if it has none of any.
func (s survey) bestFits(counts func(trait) bool) []string {
	shares, hasAny := map[string]float64{}, false
	for name, traits := range s.telling {
		var total, held float64
		for t := range traits {
			if !counts(t) {
				continue
			}
			total++
			if s.inCluster.Has(t) {
				held++
			}
		}
		// An environment with nothing of its own fits where most of what the others have is missing.
		shares[name] = 0.5
		if total > 0 {
			shares[name] = held / total
		}
		hasAny = hasAny || held > 0
	}
	best := slices.Max(slices.Collect(maps.Values(shares)))
	return lists.Reject(s.names, func(name string) bool { return hasAny && shares[name] < best })
}
