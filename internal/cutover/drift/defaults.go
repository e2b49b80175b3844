package drift

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// withoutDefaults cuts what the server fills in by itself out of the fields,
// and drops those that Git lacks and that have nothing left.
func (c *capture) withoutDefaults(ctx context.Context, o *live.Object, taken []fields.Field) ([]fields.Field, error) {
	var kept []fields.Field
	applied := o.Applied
	for _, f := range taken {
		var err error
		isLiveOnly := fields.Contains(o.LiveOnly, f.Path)
		switch {
		case isLiveOnly:
			f.Live, err = c.explicitValue(ctx, applied, f.Steps)
		case f.Git == nil:
			f.Live, err = c.explicitValue(ctx, o.Live, f.Steps)
		case f.Live != nil:
			f.Live, err = c.explicitWithin(ctx, o.Live, f.Steps)
		}
		if err != nil {
			return nil, err
		}
		if f.Git != nil || f.Live != nil {
			kept = append(kept, f)
		} else if isLiveOnly && f.Path[len(f.Path)-1].FieldName != nil {
			// Of two fields that restore each other, such as serviceAccount and serviceAccountName,
			// the second is needed.
			applied.Fields = value.At[value.Map](fields.Remove(applied.Fields, f.Steps))
		}
	}
	return kept, nil
}

// explicitValue returns the value at steps less each field that comes back when it is taken out,
// or nil if it does so itself.
func (c *capture) explicitValue(ctx context.Context, live manifest.Object, steps []string) (value.Value, error) {
	whole := value.Get(live.Fields, steps...)
	restored, err := c.client.TryReplace(ctx, live, fields.Remove(live.Fields, steps))
	if err != nil || value.Equal(value.Get(restored.Fields, steps...), whole) {
		return nil, err
	}
	return c.explicitWithin(ctx, live, steps)
}

func (c *capture) explicitWithin(ctx context.Context, live manifest.Object, steps []string) (value.Value, error) {
	switch whole := value.Get(live.Fields, steps...).(type) {
	case value.Map:
		kept := value.Map{}
		for _, key := range slices.Sorted(maps.Keys(whole)) {
			inner, err := c.explicitValue(ctx, live, kube.Below(steps, key))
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
			if kept[i], err = c.explicitWithin(ctx, live, kube.Below(steps, strconv.Itoa(i))); err != nil {
				return nil, err
			}
		}
		return kept, nil
	default:
		return whole, nil
	}
}
