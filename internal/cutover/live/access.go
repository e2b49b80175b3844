package live

import (
	"context"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findMissingTokens tells of each other project that Flux has no credentials for yet.
func (in inspection) findMissingTokens(ctx context.Context) error {
	// flux bootstrap makes the root's own, and Git may bring others.
	known := sets.New(lists.Map(in.Built.Objects(), manifest.Object.ID)...).Insert(secretOf(in.Built.Root.Repository))
	for _, ks := range in.apps() {
		secret := secretOf(ks.Repository)
		if ks.Local || secret.Name == "" || secret.Name == in.Built.Root.Source().Name || known.Has(secret) {
			continue
		}
		known.Insert(secret)
		// A user who may not read Secrets learns nothing here.
		if found, err := in.client.Get(ctx, "v1", secret); err == nil && !found.Exists() {
			in.MissingTokens = append(in.MissingTokens, secret)
			in.Findings.Add(finding.SourceUnreadable.At(ks.Position(),
				"Flux cannot read the project of %s without a deploy token in %s.", ks.Name(), secret).
				WithFix("make one with the scope read_repository; status has the command once Flux runs").
				AsWarning())
		}
	}
	return ctx.Err()
}

func secretOf(source manifest.Object) manifest.ID {
	return fluxapi.ID("", "Secret", source.ID().Namespace, source.Text("spec", "secretRef", "name"))
}
