package drift

import (
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Prove holds the environments of the edited repository against those before.
// Each must get what it did, apart from just the wanted values in the one that was asked.
func (c *Capture) Prove(edited cutover.Environments, planned *migration.Result) proof.Verdict {
	for _, before := range c.target.All {
		if before.Planned && before.Migration.Failed() {
			c.proof.Skip("%s was not built, since its migration is blocked.", before.Name)
			continue
		}
		after := edited.At(before.Dir)
		if after == nil || before.Planned && planned.Failed() {
			return proof.Verdict{Result: proof.Failed, Failures: planned.Findings}
		}
		var wanted map[manifest.ID]manifest.Object
		if before == c.target {
			wanted = c.wanted
		}
		c.proof.Takes(before.Name, before.Build(), after.Build(), wanted)
	}
	return c.proof.Verdict("as before, apart from the values taken")
}
