package migration

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// shareAccess lets the other revisions of this project use the address and the credentials that Flux has for it.
func (c *cluster) shareAccess() {
	url, secret := "", c.flux.Source
	for _, object := range c.before.Objects() {
		if object.ID() == c.sourceID() {
			url, secret = object.Text("spec", "url"), object.Text("spec", "secretRef", "name")
		}
	}
	share := func(remote *layout.Remote) *layout.Remote {
		switch {
		case remote == nil || remote.External:
		case remote.Secret == "":
			shared := *remote
			shared.URL, shared.Secret = cmp.Or(url, remote.URL), secret
			return &shared
		case !slices.ContainsFunc(c.unreachable, func(other *layout.Remote) bool {
			return other.Secret == remote.Secret
		}):
			c.unreachable = append(c.unreachable, remote)
		}
		return remote
	}
	for i, source := range c.sources {
		c.sources[i].Remote = share(source.Remote)
	}
	for i, release := range c.releases {
		c.releases[i].Chart.Remote = share(release.Chart.Remote)
	}
}
