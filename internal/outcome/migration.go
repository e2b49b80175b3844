package outcome

import (
	"fmt"
	"slices"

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
func (r *Readiness) Obstacles() []string {
	return r.obstacles(func(s *Status) []string { return slices.Concat(s.Losses, s.LostPods) })
}

// OtherObstacles leaves out the restarts of plain workloads.
func (r *Readiness) OtherObstacles() []string {
	return r.obstacles(func(s *Status) []string { return s.Losses })
}

func (r *Readiness) obstacles(lossesOf func(*Status) []string) []string {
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
		for _, loss := range lossesOf(s) {
			obstacles = append(obstacles, fmt.Sprintf("In %s, %s.", s.Environment, loss))
		}
	}
	return obstacles
}

// IsUndisturbed reports whether every cluster was asked, and showed that merging deletes and restarts nothing.
func (r *Readiness) IsUndisturbed() bool {
	isDisturbed := func(s *Status) bool { return !s.IsUndisturbed || len(s.Rejections()) > 0 }
	return r != nil && len(r.Obstacles()) == 0 && !slices.ContainsFunc(r.Clusters, isDisturbed)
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
