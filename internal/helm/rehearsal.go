package helm

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Rehearsal plays a release's life without a cluster, so that what Flux would render can be held against what runs.
type Rehearsal struct {
	// Running is what the origin rendered last.
	Running render.Output
	// last is how it came about, and next how Flux's first render will.
	last, next render.Request
	// played are the later renders, so that none is made twice. announce is told of each that is made.
	played   []played
	announce func(string)
}

// scene is one of the renders that follow the origin's last.
type scene struct {
	name, versionSuffix string
	// chart is a digest, so that a copy in a migrated tree counts as the same.
	chart  string
	key    Key
	values value.Map
}

type played struct {
	scene
	output render.Output
	err    error
}

// rehearsalKey is all that a rehearsal depends on, beside the tree of its chart.
type rehearsalKey string

// Rehearse renders a chart in Git as its origin did. Argo CD only templates it.
// The agent installed it and went on upgrading it.
// It does so only once for a tree. announce is told of each render.
func (r Release) Rehearse(ctx context.Context, announce func(doing string)) (*Rehearsal, error) {
	key := fmt.Sprintf("%#v", value.List{r.Chart.Name, r.Key(), r.Layers, r.NoHistory, r.Kubernetes, r.APIs})
	return filetree.Once(r.Chart.Tree, rehearsalKey(key), func() (*Rehearsal, error) {
		return r.rehearse(ctx, announce)
	})
}

func (r Release) rehearse(ctx context.Context, announce func(string)) (*Rehearsal, error) {
	h := &Rehearsal{announce: announce}
	h.last = render.Request{Revision: 1, Dice: render.NewDice(), AsHelm3: true, Kubernetes: r.Kubernetes}
	if r.APIs != nil {
		h.last.APIs = append(render.BuiltInAPIs(), r.APIs...)
	}
	installed, err := h.render(ctx, r, h.last)
	h.Running = installed
	if err == nil && !r.NoHistory {
		h.last.Revision = 2
		h.last.Lookup = render.Among(slices.Concat(installed.Objects, installed.Hooks))
		h.Running, err = h.render(ctx, r, h.last)
	}
	if err != nil {
		return nil, err
	}
	h.next = render.Request{
		Revision: 1, Dice: h.last.Dice.Other(),
		Lookup: render.Among(slices.Concat(h.Running.Objects, h.Running.Hooks, installed.Hooks)),
	}
	if !r.NoHistory {
		h.next.Revision = h.last.Revision + 1
	}
	return h, nil
}

// Repeat renders a release just as the origin's last render went, so that only its chart,
// values and version suffix can differ.
func (h *Rehearsal) Repeat(ctx context.Context, r Release) (render.Output, error) {
	request := h.last
	request.VersionSuffix = r.VersionSuffix()
	return h.play(ctx, "repeat", r, request)
}

// Adopt renders a release as Flux first will, apart from any suffix: later, by other chance,
// and with lookup seeing what runs.
func (h *Rehearsal) Adopt(ctx context.Context, r Release) (render.Output, error) {
	return h.play(ctx, "adopt", r, h.next)
}

// Upgrade renders the upgrade that follows an adopting install, by the same chance.
func (h *Rehearsal) Upgrade(ctx context.Context, r Release) (render.Output, error) {
	request := h.next
	request.Revision++
	return h.play(ctx, "upgrade", r, request)
}

func (h *Rehearsal) play(ctx context.Context, name string, r Release, request render.Request) (render.Output, error) {
	chart := render.InGit(r.Chart.Tree, r.Chart.Name)
	wanted := scene{name, request.VersionSuffix, chart.Digest(), r.Key(), r.AsHelmReads()}
	// A template can tell 1 from 1.0, and so must this comparison.
	result, isKnown := lists.Find(h.played, func(other played) bool { return reflect.DeepEqual(other.scene, wanted) })
	if !isKnown {
		result.scene = wanted
		result.output, result.err = h.render(ctx, r, request)
		h.played = append(h.played, result)
	}
	return result.output, result.err
}

func (h *Rehearsal) render(ctx context.Context, r Release, request render.Request) (render.Output, error) {
	h.announce("rendering the chart of " + r.Name)
	request.Name, request.Namespace, request.Values = r.Name, r.Namespace, r.AsHelmReads()
	return render.InGit(r.Chart.Tree, r.Chart.Name).Render(ctx, request)
}

// MustStop reports whether an error from rendering ends the command, and not just the look at one chart.
func MustStop(err error) bool {
	_, ofTheChart := errors.AsType[*render.Error](err)
	return err != nil && (!ofTheChart || errors.Is(err, render.ErrLimit))
}

// StoppedAt names the release in such an error.
func (r Release) StoppedAt(err error) error {
	if errors.Is(err, render.ErrLimit) {
		return fmt.Errorf("%s: the chart %s is refused, since %w; take what grows without bound out of its templates",
			r.Position, r.Chart.Name,
			err)
	}
	return err
}
