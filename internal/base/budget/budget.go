// Package budget bounds work that a repository programs, and that another library carries out: a chart
// or a kustomization.
package budget

import (
	"context"
	"errors"
	"fmt"
	"runtime/metrics"
	"time"
)

// ErrMemory means that the work filled more than it was allowed.
var ErrMemory = errors.New("it needs far more memory than the size of its files explains")

// ErrRecursion means that the work went ever deeper. Go would end the process at a stack of one gigabyte.
var ErrRecursion = fmt.Errorf("%w, as when a dictionary holds itself", ErrMemory)

// ErrTotal ends a command whose files are each within the limits, and too much together.
var ErrTotal = errors.New("the repository's files together need more memory than a run may take")

// WithTotal returns a context that ends with ErrTotal once the process keeps more than so many bytes.
func WithTotal(ctx context.Context, most uint64) context.Context {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for watch := time.Tick(interval); ctx.Err() == nil; <-watch {
			if measure().live > most {
				cancel(fmt.Errorf("%w, which is %d MiB; look for many large YAML files, or ones with many aliases, "+
					"or allow more with GOMEMLIMIT, as in GOMEMLIMIT=8GiB", ErrTotal, most>>20))
			}
		}
	}()
	return ctx
}

const (
	interval  = 10 * time.Millisecond
	mostStack = 24 << 20
)

// Run stops waiting for work once ctx ends, or the heap has grown by more than allowed says at that moment.
// Go cannot end the work, so unless that heeds its context, such an error must end the command.
func Run[T any](
	ctx context.Context, allowed func() uint64, work func(context.Context) (T, error),
) (result T, err error) {
	type outcome struct {
		result T
		err    error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done, before := make(chan outcome, 1), measure()
	go func() {
		result, err := work(ctx)
		done <- outcome{result, err}
	}()
	for watch := time.Tick(interval); ; {
		select {
		case o := <-done:
			return o.result, o.err
		case <-ctx.Done():
			return result, context.Cause(ctx)
		case <-watch:
			now, most := measure(), allowed()
			if now.stacks > before.stacks+mostStack {
				return result, ErrRecursion
			}
			if now.objects > before.objects+most && now.live > before.live+most {
				return result, ErrMemory
			}
		}
	}
}

// heap has two sizes, and both must grow: objects counts garbage too, and live is only as new as the last collection.
type heap struct{ objects, live, stacks uint64 }

func measure() heap {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	return heap{samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64()}
}
