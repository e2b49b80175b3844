package outcome

import (
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Readiness is what the clusters say of a migration.
type Readiness struct {
	// Origin is what sentences call the old deployer.
	Origin   string
	Clusters []*Status
	// Unasked names the environments whose clusters were not asked.
	Unasked []string
	// IsForced is set when the user has the merge request marked ready, whatever the clusters said.
	IsForced bool
}

// Obstacles say why a migration is not ready to merge, a sentence each. Any other proposal has none.
func (r *Readiness) Obstacles() []string { return r.ObstaclesWhere(func(Loss) bool { return true }) }

// ObstaclesWhere is Obstacles with only some of the losses.
func (r *Readiness) ObstaclesWhere(counts func(Loss) bool) []string {
	if r == nil {
		return nil
	}
	var obstacles []string
	if len(r.Unasked) > 0 {
		obstacles = append(obstacles, fmt.Sprintf(
			"No cluster was asked for %s, so what Flux would change or restart there is not known.",
			words.List(r.Unasked)))
	}
	for _, s := range r.Clusters {
		if s.IsEmpty {
			obstacles = append(obstacles,
				fmt.Sprintf("The cluster of the context %s has none of the objects of %s.", s.Context, s.Environment))
		}
		for _, loss := range lists.Filter(s.Losses, counts) {
			obstacles = append(obstacles, fmt.Sprintf("In %s, %s.", s.Environment, loss.Clause))
		}
	}
	return obstacles
}

// IsUndisturbed reports whether every cluster was asked, and showed that merging deletes and restarts nothing.
func (r *Readiness) IsUndisturbed() bool {
	isDisturbed := func(s *Status) bool { return !s.IsUndisturbed || len(s.Rejections()) > 0 }
	return r != nil && len(r.Obstacles()) == 0 && !slices.ContainsFunc(r.Clusters, isDisturbed)
}

// Request is how far the merge request of a migration is, if it has all that is planned now.
type Request int

// NoRequest also stands for one that is out of date, or that nobody could be asked about.
const (
	NoRequest Request = iota
	DraftRequest
	ReadyRequest
	// BehindServer is for a checkout that lacks commits of its branch, among which the merge may be.
	BehindServer
)

// LiveValues are those that a migration keeps as one environment's cluster has them.
type LiveValues struct {
	Environment string `json:"environment"`
	// Taken are written into Git. Released are taken out of it, so that Flux leaves them alone.
	// Each names an object and its field.
	Taken    []string `json:"taken"`
	Released []string `json:"released"`
}

// Fate is what a migration does with one of Argo CD's Applications.
type Fate string

// The fates. In a run that is blocked, Migrated only means that nothing is wrong with this one.
const (
	Migrated Fate = "migrated"
	SetAside Fate = "set-aside"
	Blocked  Fate = "blocked"
)

// Application is an Application or an ApplicationSet that a migration saw.
type Application struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Fate      Fate   `json:"fate"`
	// Why is a phrase, or empty for one that simply becomes an app.
	Why string `json:"why"`
	finding.Position
	// Label is its name in text, with the namespace if another has that name too.
	Label string `json:"-"`
}
