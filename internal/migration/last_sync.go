package migration

import (
	"fmt"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// reportLastSyncs says what is really running, for each agent that cannot apply this commit.
func (a *attempt) reportLastSyncs(c *cluster) {
	for _, d := range c.deployments {
		last := d.LastSync
		if last == nil {
			continue
		}
		commit := fmt.Sprintf("%.12s, of %s", last.Hash, last.When.UTC().Format(time.DateOnly))
		now := d.From(a.base, a.flux.Roots)
		changes := proof.Diff(last.Applied, now)
		var found string
		switch {
		case len(last.Applied) == 0 && last.IsFirst:
			found = "It never synced these manifests, so unless someone applied them by hand, " +
				"Flux would create all of their " +
				words.Count(len(now), "object") + "."
		case len(last.Applied) == 0:
			found = "Nor did it apply any back to " + commit + ", where the search or this clone's history ends."
		case len(changes) == 0:
			found = "The last that it could is " + commit + ". No object has changed since."
		default:
			found = "The last that it could is " + commit + ". Flux would therefore " +
				changes.Summary("create", "change", "leave running, unmanaged,") + "."
		}
		c.findings.Add(finding.LastSynced.At(finding.Position{File: last.Config}, "%s cannot apply this commit. %s",
			d.Name, found))
		if len(changes) > 0 {
			c.assume("%s never applied this commit, so the cluster may be behind it.", d.Name)
		}
	}
}
