package helm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
)

// Rehearsal plays a release's life without a cluster, so that what Flux would render can be held against what runs.
type Rehearsal struct {
	// Running is what the origin rendered last.
	Running render.Output
	// last is how it came about, and next how Flux's first render will.
	last, next render.Request
}

// Rehearse renders a chart in Git as its origin did. Argo CD only templates it. The agent installed it and went on upgrading it.
func (r Release) Rehearse(ctx context.Context) (*Rehearsal, error) {
	h := &Rehearsal{last: render.Request{Revision: 1, Dice: render.NewDice(), AsHelm3: true, Kubernetes: r.Kubernetes}}
	if r.APIs != nil {
		h.last.APIs = append(render.BuiltInAPIs(), r.APIs...)
	}
	installed, err := r.render(ctx, h.last)
	h.Running = installed
	if err == nil && !r.NoHistory {
		h.last.Revision, h.last.Lookup = 2, render.Among(slices.Concat(installed.Objects, installed.Hooks))
		h.Running, err = r.render(ctx, h.last)
	}
	if err != nil {
		return nil, err
	}
	h.next = render.Request{
		Revision: 1, Dice: h.last.Dice.Other(), Lookup: render.Among(slices.Concat(h.Running.Objects, h.Running.Hooks, installed.Hooks)),
	}
	if !r.NoHistory {
		h.next.Revision = h.last.Revision + 1
	}
	return h, nil
}

// Repeat renders a release just as the origin's last render went, so that only its chart, values and version suffix can differ.
func (h *Rehearsal) Repeat(ctx context.Context, r Release) (render.Output, error) {
	request := h.last
	request.VersionSuffix = r.VersionSuffix()
	return r.render(ctx, request)
}

// Adopt renders a release as Flux first will, apart from any suffix: later, by other chance, and with lookup seeing what runs.
func (h *Rehearsal) Adopt(ctx context.Context, r Release) (render.Output, error) {
	return r.render(ctx, h.next)
}

// Upgrade renders the upgrade that follows an adopting install, by the same chance.
func (h *Rehearsal) Upgrade(ctx context.Context, r Release) (render.Output, error) {
	request := h.next
	request.Revision++
	return r.render(ctx, request)
}

func (r Release) render(ctx context.Context, request render.Request) (render.Output, error) {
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
		return fmt.Errorf("%s: the chart %s is refused, since %w; take what grows without bound out of its templates", r.Position, r.Chart.Name,
			err)
	}
	return err
}
