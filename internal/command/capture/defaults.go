package capture

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// withoutDefaults cuts what the server fills in by itself out of the fields that Git lacks, and drops those with nothing left.
func (c *capturing) withoutDefaults(ctx context.Context, s *status.Subject, taken []fields.Field) ([]fields.Field, error) {
	var kept []fields.Field
	for _, f := range taken {
		if f.Git == nil {
			var err error
			if f.Live, err = c.essence(ctx, s.Applied, f.Steps); err != nil {
				return nil, err
			} else if f.Live == nil {
				continue
			}
		}
		kept = append(kept, f)
	}
	return kept, nil
}

// essence returns the value at steps less each field that comes back when it is taken out, or nil if it does so itself.
func (c *capturing) essence(ctx context.Context, live manifest.Object, steps []string) (value.Value, error) {
	whole := value.Get(live.Fields, steps...)
	restored, err := c.client.TryReplace(ctx, live, fields.Remove(live.Fields, steps))
	if err != nil || value.Equal(value.Get(restored.Fields, steps...), whole) {
		return nil, err
	}
	return c.essenceWithin(ctx, live, steps)
}

func (c *capturing) essenceWithin(ctx context.Context, live manifest.Object, steps []string) (value.Value, error) {
	switch whole := value.Get(live.Fields, steps...).(type) {
	case value.Map:
		kept := value.Map{}
		for _, key := range slices.Sorted(maps.Keys(whole)) {
			inner, err := c.essence(ctx, live, kube.Below(steps, key))
			if err != nil {
				return nil, err
			} else if inner != nil {
				kept[key] = inner
			}
		}
		return kept, nil
	case value.List:
		kept := make(value.List, len(whole))
		for i := range whole {
			var err error
			if kept[i], err = c.essenceWithin(ctx, live, kube.Below(steps, strconv.Itoa(i))); err != nil {
				return nil, err
			}
		}
		return kept, nil
	default:
		return whole, nil
	}
}
