// Package budget bounds work that a repository programs, and that another library carries out: a chart
// or a kustomization.
package budget

import (
	"context"
	"errors"
	"runtime/metrics"
	"time"
)

// ErrMemory means that the work filled more than it was allowed.
var ErrMemory = errors.New("it needs far more memory than the size of its files explains")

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
	for watch := time.Tick(10 * time.Millisecond); ; {
		select {
		case o := <-done:
			return o.result, o.err
		case <-ctx.Done():
			return result, context.Cause(ctx)
		case <-watch:
			if now, most := measure(), allowed(); now.objects > before.objects+most && now.live > before.live+most {
				return result, ErrMemory
			}
		}
	}
}

// heap has two sizes, and both must grow: objects counts garbage too, and live is only as new as the last collection.
type heap struct{ objects, live uint64 }

func measure() heap {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return heap{samples[0].Value.Uint64(), samples[1].Value.Uint64()}
}
