package render

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"runtime/metrics"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// A template is a program, which can run for ever or fill the memory.
const (
	mostTime   = time.Minute
	mostMemory = 1 << 30
	mostItems  = 1_000_000
)

// multiplying are the template functions that make as many items as a number says, in one step.
const multiplying = "until untilStep seq repeat indent nindent randAlphaNum randAlpha randAscii randNumeric randBytes"

// bounded wraps those functions, given ours in place of Sprig's. Go's templates turn the panic into an error.
func bounded(ours template.FuncMap, refusal func() error) template.FuncMap {
	all, wrapped := sprig.TxtFuncMap(), template.FuncMap{}
	maps.Copy(all, ours)
	for name := range strings.FieldsSeq(multiplying) {
		wrapped[name] = Around(all[name], func(args []reflect.Value, call func() []reflect.Value) []reflect.Value {
			if itemsAskedFor(args) > mostItems {
				panic(refusal())
			}
			return call()
		})
	}
	return wrapped
}

// itemsAskedFor is the one number among the arguments or the span of several, times the kilobytes of any text among them.
func itemsAskedFor(args []reflect.Value) float64 {
	var numbers []int
	kilobytes := 1
	for _, arg := range args {
		switch arg := arg.Interface().(type) {
		case int:
			numbers = append(numbers, arg)
		case []int:
			numbers = append(numbers, arg...)
		case string:
			kilobytes += len(arg) / 1000
		}
	}
	if len(numbers) < 2 {
		numbers = append(numbers, 0, 0)
	}
	return (float64(slices.Max(numbers)) - float64(slices.Min(numbers))) * float64(kilobytes)
}

// withinLimits stops waiting for a render that takes too much. Go cannot end it, so ErrLimit must end the command.
func (c Chart) withinLimits(ctx context.Context, render func() (Output, error)) (Output, error) {
	type result struct {
		Output
		error
	}
	done := make(chan result, 1)
	start, heapBefore := time.Now(), heapSize()
	go func() {
		out, err := render()
		done <- result{out, err}
	}()
	for watch := time.Tick(10 * time.Millisecond); ; {
		select {
		case r := <-done:
			return r.Output, r.error
		case <-ctx.Done():
			return Output{}, ctx.Err()
		case <-watch:
		}
		if heapSize() > heapBefore+mostMemory {
			return Output{}, c.limit("it needs more than %d GiB of memory", mostMemory>>30)
		}
		if time.Since(start) > mostTime {
			return Output{}, c.limit("it is still rendering after %.0f seconds", mostTime.Seconds())
		}
	}
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// withinYAMLLimits stands before Helm's parser.
func withinYAMLLimits(at finding.Position, text []byte) error {
	if failure, ok := errors.AsType[*yamledit.Error](yamledit.CheckLimits(text, false)); ok {
		return &Error{Position: at, Reason: "in " + at.File + ", " + failure.Reason, kind: ErrLimit}
	}
	return nil
}
