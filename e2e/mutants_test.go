package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mutant is a valid object with one edit. Nothing in this file knows what the validator checks.
type mutant struct {
	manifest.Object
	operator string
	// edit says what was done, for a person who reads a failure.
	edit string
	// overLive is set where the edit means something else to an object that exists.
	overLive bool
}

// place is a value within a copy of an object, which an operator may change.
type place struct {
	path []string
	val  value.Value
	// fields is the mapping that holds the value, or nil for a list's item.
	fields value.Map
	set    func(value.Value)
	remove func()
}

func (p place) key() string { return p.path[len(p.path)-1] }

type operator struct {
	name     string
	overLive bool
	// apply returns false if it has nothing to do at this place.
	apply func(*rand.Rand, place) bool
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// replace makes an operator for the values of one type.
func replace[T string | int64 | bool | value.List](name string, with func(*rand.Rand, T) value.Value) operator {
	return operator{name: name, apply: func(random *rand.Rand, p place) bool {
		old, fits := p.val.(T)
		if fits {
			p.set(with(random, old))
		}
		return fits
	}}
}

func operators() []operator {
	return []operator{
		{"delete", true, func(_ *rand.Rand, p place) bool { p.remove(); return true }},
		{"null", false, func(_ *rand.Rand, p place) bool { p.set(nil); return true }},
		{"misspelt key", false, misspell},
		{"wrong type", false, func(r *rand.Rand, p place) bool {
			other := pick[value.Value](r, int64(7), 1.5, true, "7", value.List{p.val}, value.Map{"name": p.val})
			p.set(other)
			return reflect.TypeOf(other) != reflect.TypeOf(p.val)
		}},
		{"empty", false, func(_ *rand.Rand, p place) bool {
			for _, empty := range []value.Value{"", int64(0), value.List{}, value.Map{}} {
				if reflect.TypeOf(empty) == reflect.TypeOf(p.val) {
					p.set(empty)
					return true
				}
			}
			return false
		}},
		replace("bad string", func(r *rand.Rand, old string) value.Value {
			return pick(r, "Not Valid!", old+"_", "-"+old, strings.ToUpper(old), strings.ToLower(old), old+" ", "../"+old, strings.Repeat("x", 300))
		}),
		replace("bad number", func(r *rand.Rand, old int64) value.Value { return pick(r, -1, -old, 70000, 1<<31-1, 1<<40) }),
		replace("repeated item", func(r *rand.Rand, old value.List) value.Value {
			if len(old) == 0 {
				return old
			}
			return append(old, pick(r, old...))
		}),
		replace("other string", func(r *rand.Rand, old string) value.Value { return pick(r, old+"2", "other") }),
		replace("other number", func(r *rand.Rand, old int64) value.Value { return pick(r, old+1, old*2) }),
		replace("other boolean", func(_ *rand.Rand, old bool) value.Value { return !old }),
		{"exported", true, addExported},
	}
}

func misspell(random *rand.Rand, p place) bool {
	if p.fields == nil {
		return false
	}
	key := p.key()
	p.remove()
	p.fields[pick(random, key+"s", key[:len(key)-1], strings.ToUpper(key[:1])+key[1:], strings.ToLower(key), key+" ")] = p.val
	return true
}

// addExported adds something that kubectl get -o yaml would print.
func addExported(random *rand.Rand, p place) bool {
	if len(p.path) != 1 || p.key() != "metadata" {
		return false
	}
	const time = "2024-01-02T03:04:05Z"
	exported := value.Map{
		"resourceVersion": "1", "uid": "6f1c2a52-7b1e-4c1d-9a55-0d3f6f0c9e11", "generation": int64(4), "selfLink": "/a",
		"creationTimestamp": time, "deletionTimestamp": time, "status": pick(random, value.Map{}, value.Map{"conditions": value.List{}}),
		"managedFields": value.List{value.Map{"manager": "kubectl", "operation": "Update", "apiVersion": "v1", "fieldsType": "FieldsV1"}},
	}
	if key := pick(random, slices.Sorted(maps.Keys(exported))...); key == "status" {
		p.fields[key] = exported[key]
	} else {
		value.At[value.Map](p.val)[key] = exported[key]
	}
	return true
}

// places lists all that lies within val. set replaces val itself.
func places(path []string, val value.Value, set func(value.Value)) []place {
	var direct, all []place
	fields, items := value.At[value.Map](val), value.At[value.List](val)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if len(path) > 0 || key != "apiVersion" && key != "kind" {
			direct = append(direct, place{slices.Concat(path, []string{key}), fields[key], fields,
				func(val value.Value) { fields[key] = val }, func() { delete(fields, key) }})
		}
	}
	for i, item := range items {
		direct = append(direct, place{slices.Concat(path, []string{strconv.Itoa(i)}), item, nil,
			func(val value.Value) { items[i] = val }, func() { set(slices.Delete(items, i, i+1)) }})
	}
	for _, p := range direct {
		all = append(append(all, p), places(p.path, p.val, p.set)...)
	}
	return all
}

// mutate returns up to count different mutants. Every field of the corpus is as likely to be hit as any other.
func mutate(corpus []manifest.Object, seed uint64, count int) []mutant {
	random := rand.New(rand.NewPCG(seed, 0))
	type target struct{ object, place int }
	var targets []target
	seen := map[string]bool{}
	for i, object := range corpus {
		seen[asJSON(object.Fields)] = true
		for j := range places(nil, object.Fields, nil) {
			targets = append(targets, target{i, j})
		}
	}
	var mutants []mutant
	for tries := 0; len(mutants) < count && tries < 20*count; tries++ {
		at, op := pick(random, targets...), pick(random, operators()...)
		fields := runtime.DeepCopyJSON(corpus[at.object].Fields)
		all := places(nil, fields, nil)
		p := all[at.place]
		// The metadata is one place among many, but exports are common.
		if op.name == "exported" && random.IntN(5) == 0 {
			p = all[slices.IndexFunc(all, func(p place) bool { return p.key() == "metadata" })]
		}
		if !op.apply(random, p) {
			continue
		}
		text := asJSON(fields)
		// What the agent could not decode never reaches the validator.
		if file, err := manifest.Parse("mutant.json", []byte(text)); err == nil && len(file.Objects) == 1 && !seen[text] {
			seen[text] = true
			now := asJSON(value.Get(fields, p.path...))
			edit := fmt.Sprintf("%s, %s at %s, now %.120s", corpus[at.object].ID(), op.name, strings.Join(p.path, "."), now)
			mutants = append(mutants, mutant{file.Objects[0], op.name, edit, op.overLive})
		}
	}
	return mutants
}

func asJSON(val value.Value) string {
	text, _ := json.Marshal(val) // Decoded JSON always encodes.
	return string(text)
}
