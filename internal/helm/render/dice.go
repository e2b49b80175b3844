package render

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// chancy are the template functions that give another result each time.
const chancy = `randAlphaNum randAlpha randAscii randNumeric randBytes randInt uuidv4 shuffle bcrypt htpasswd encryptAES
	genPrivateKey genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey`

// Dice decide all that a template leaves to chance or to the clock. Renders with the same Dice get the same,
// so any difference between them has another cause. They are not for concurrent use.
type Dice struct {
	now time.Time
	// rolled holds each result by the call that got it, and avoided those of the dice before.
	rolled, avoided map[string][]reflect.Value
}

// NewDice returns dice that have not been rolled.
func NewDice() Dice { return Dice{now: time.Now(), rolled: map[string][]reflect.Value{}} }

// Other returns dice that give another result wherever there can be one, so that no difference is missed by luck.
func (d Dice) Other() Dice {
	later := d.now.AddDate(1, 1, 1).Add(time.Hour + time.Minute + time.Second)
	return Dice{now: later, rolled: map[string][]reflect.Value{}, avoided: d.rolled}
}

func (d Dice) functions() template.FuncMap {
	functions := template.FuncMap{"now": func() time.Time { return d.now }}
	sprigs := sprig.TxtFuncMap()
	calls := map[string]int{}
	for name := range strings.FieldsSeq(chancy) {
		functions[name] = Around(sprigs[name], func(args []reflect.Value, call func() []reflect.Value) []reflect.Value {
			asked := name + describe(args)
			calls[asked]++
			return d.roll(fmt.Sprint(asked, calls[asked]), call)
		})
	}
	// Given anything but a time or a number, these read the clock.
	for name, at := range map[string]int{
		"date": 1, "dateInZone": 1, "date_in_zone": 1, "htmlDate": 0, "htmlDateInZone": 0,
	} {
		functions[name] = Around(sprigs[name], func(args []reflect.Value, call func() []reflect.Value) []reflect.Value {
			switch args[at].Interface().(type) {
			case time.Time, *time.Time, int64, int, int32:
			default:
				args[at] = reflect.ValueOf(d.now)
			}
			return call()
		})
	}
	functions["keys"] = func(dicts ...value.Map) []string {
		keys := []string{}
		for _, dict := range dicts {
			keys = append(keys, d.order(dict)...)
		}
		return keys
	}
	functions["values"] = func(dict value.Map) value.List {
		values := value.List{}
		for _, key := range d.order(dict) {
			values = append(values, dict[key])
		}
		return values
	}
	return functions
}

// order stands for that of a Go map, which Sprig's keys and values follow.
func (d Dice) order(dict value.Map) []string {
	keys := slices.Sorted(maps.Keys(dict))
	if d.avoided != nil {
		slices.Reverse(keys)
	}
	return keys
}

func (d Dice) roll(key string, call func() []reflect.Value) []reflect.Value {
	const tries = 200
	if d.rolled[key] != nil {
		return d.rolled[key]
	}
	for range tries {
		d.rolled[key] = call()
		if describe(d.rolled[key]) != describe(d.avoided[key]) {
			break
		}
	}
	return d.rolled[key]
}

func describe(values []reflect.Value) string {
	var text strings.Builder
	for _, one := range values {
		fmt.Fprintf(&text, " %v", one)
	}
	return text.String()
}

// Around returns a function of the same type, which leaves each call to wrapper.
func Around(
	function value.Value, wrapper func(args []reflect.Value, call func() []reflect.Value) []reflect.Value,
) value.Value {
	inner := reflect.ValueOf(function)
	return reflect.MakeFunc(inner.Type(), func(args []reflect.Value) []reflect.Value {
		return wrapper(args, func() []reflect.Value {
			if inner.Type().IsVariadic() {
				return inner.CallSlice(args)
			}
			return inner.Call(args)
		})
	}).Interface()
}
