package outcome

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/proof/review"
)

// Audit is what check has found.
type Audit struct {
	Common
	Environments []Environment
	Built        Built
	// With --against, there is a Proof of a migration, or else Reviews.
	Proof   proof.Verdict
	Reviews []review.Review
	// Strict makes a warning fail the audit.
	Strict bool
}

// Failed reports whether check ends with exit code 1.
func (a *Audit) Failed() bool {
	isDoubtful := len(a.Findings.Doubts(a.Allowed)) > 0 || a.Built.IsNothing()
	return a.Findings.Blocked() || a.Proof.Result == proof.Failed || a.Strict && isDoubtful
}

// Built counts the Kustomizations below the roots. A root counts only where it has none.
type Built struct {
	Built int `json:"built"`
	// Unreached are those that a review did not build, since the change cannot reach them.
	Unreached int `json:"unreached,omitempty"`
	Total     int `json:"total"`
}

// IsNothing reports whether none of them could be built.
func (b *Built) IsNothing() bool { return b.Built+b.Unreached == 0 }

// Count adds those of one cluster.
func (b *Built) Count(cluster build.Cluster) {
	counted := cluster.Apps
	if len(counted) == 0 {
		counted = cluster.All()
	}
	b.Total += len(counted)
	for _, ks := range counted {
		if ks.IsSkipped() {
			b.Unreached++
		} else if ks.Err == nil {
			b.Built++
		}
	}
}
