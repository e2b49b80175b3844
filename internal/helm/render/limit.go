package render

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/budget"
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// A template is a program, which can run for ever or fill the memory.
const (
	mostTime   = time.Minute
	mostMemory = 512 << 20
	mostItems  = 1_000_000
)

// multiplying are the template functions that make as many items as a number says, in one step.
const multiplying = "until untilStep seq repeat indent nindent randAlphaNum randAlpha randAscii randNumeric randBytes"

// bounded wraps the functions that can ask for all memory at once, given ours in place of Sprig's.
// Go's templates turn the panic into an error.
func bounded(ours template.FuncMap, refusal func(tooMuch string) error) template.FuncMap {
	all, wrapped := sprig.TxtFuncMap(), template.FuncMap{}
	maps.Copy(all, ours)
	costs := map[string]func([]reflect.Value) float64{"replace": kilobytesReplaced, "join": kilobytesOfSeparators}
	for name := range strings.FieldsSeq(multiplying) {
		costs[name] = itemsAskedFor
	}
	for name, cost := range costs {
		wrapped[name] = Around(all[name], func(args []reflect.Value, call func() []reflect.Value) []reflect.Value {
			if cost(args) > mostItems {
				panic(refusal(fmt.Sprintf("%d items", mostItems)))
			}
			return call()
		})
	}
	// In a loop, these multiply a text faster than withinLimits sees it.
	for name, join := range (template.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln, "cat": all["cat"],
	}) {
		wrapped[name] = Around(join, func(args []reflect.Value, call func() []reflect.Value) []reflect.Value {
			if bytesJoined(args[len(args)-1]) > filetree.MaxFileSize {
				panic(refusal(fmt.Sprintf("%d MiB of text", filetree.MaxFileSize>>20)))
			}
			return call()
		})
	}
	return wrapped
}

func bytesJoined(variadic reflect.Value) (size int) {
	for _, arg := range variadic.Seq2() {
		if arg.Elem().Kind() == reflect.String {
			size += arg.Elem().Len()
		}
	}
	return size
}

func kilobytesReplaced(args []reflect.Value) float64 {
	return float64(strings.Count(args[2].String(), args[0].String())) * float64(args[1].Len()) / 1000
}

func kilobytesOfSeparators(args []reflect.Value) float64 {
	if list := reflect.ValueOf(args[1].Interface()); list.Kind() == reflect.Slice {
		return float64(list.Len()) * float64(args[0].Len()) / 1000
	}
	return 0
}

// itemsAskedFor is the one number among the arguments or the span of several,
// times the kilobytes of any text among them.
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
	ctx, cancel := context.WithTimeoutCause(ctx, mostTime,
		c.limit("it is still rendering after %.0f seconds", mostTime.Seconds()))
	defer cancel()
	out, err := budget.Run(ctx, func() uint64 { return mostMemory }, func(context.Context) (Output, error) {
		return render()
	})
	if errors.Is(err, budget.ErrRecursion) {
		err = c.limit("a template goes deeper without end, as when it prints a dictionary that holds itself")
	} else if errors.Is(err, budget.ErrMemory) {
		err = c.limit("it needs more than %d MiB of memory", mostMemory>>20)
	}
	return out, err
}

// withinYAMLLimits stands before Helm's parser.
func withinYAMLLimits(at finding.Position, text []byte) error {
	if failure, ok := errors.AsType[*yamledit.Error](yamledit.CheckLimits(text, false)); ok {
		return &Error{Position: at, Reason: "in " + at.File + ", " + failure.Reason, kind: ErrLimit}
	}
	return nil
}
