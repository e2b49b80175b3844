// Package review says what going from an earlier revision to the checked one does to each cluster,
// and blocks on what loses data.
package review

import (
	"context"

	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Review is what a change does to the clusters of one root.
type Review struct {
	Environment string     `json:"environment"`
	Objects     []Reviewed `json:"objects"`
	// NotCovered names what could not be compared, a sentence each.
	NotCovered []string `json:"notCovered"`
}

// Action is what a change does to an object.
type Action string

// An object is Recreated if it moves unprotected, and Abandoned if it leaves Git and nothing prunes it.
const (
	Created   Action = "create"
	Changed   Action = "change"
	Deleted   Action = "delete"
	Recreated Action = "recreate"
	Abandoned Action = "abandon"
)

// Reviewed is one object that a change reaches.
type Reviewed struct {
	Action    Action `json:"action"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Cluster is the kubeConfig that it is applied with, if any.
	Cluster       string        `json:"cluster"`
	Kustomization string        `json:"kustomization"`
	Restarts      bool          `json:"restarts"`
	Fields        []FieldChange `json:"fields"`
}

// FieldChange has each value as JSON, or "" where it is absent or hidden.
type FieldChange struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Revisions are the two that are compared.
type Revisions struct {
	Earlier, Checked *fluxrepo.Repository
	// Clusters are those of Checked to review. IsWhole is set unless --path chose them.
	Clusters []fluxrepo.Cluster
	IsWhole  bool
}

// Compare returns a review for each cluster. Its error is one from rendering that ends the command.
func Compare(ctx context.Context, revisions Revisions) ([]Review, finding.List, error) {
	m := matching{Revisions: revisions}
	var reviews []Review
	for _, p := range m.pairs() {
		v := compare(p)
		if err := v.compareReleases(ctx); err != nil {
			return nil, nil, err
		}
		reviews = append(reviews, v.Review)
		m.findings.Add(v.findings...)
	}
	m.warnOfUnreached()
	return reviews, m.findings, nil
}
