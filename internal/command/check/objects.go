package check

import (
	"fmt"
	"io"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// WriteObjects writes what Flux applies as YAML documents, with the values of Secrets masked.
func WriteObjects(w io.Writer, clusters []fluxrepo.Cluster) error {
	for _, c := range clusters {
		hidden := secretsOf(c.Kustomizations())
		for _, ks := range c.Kustomizations() {
			for _, object := range ks.Objects {
				if fluxapi.IsKustomization(object) {
					object = hidden.outOf(object)
				}
				text, err := yamledit.Encode(masked(ks.WithOwnerLabels(ks.WithCommonMetadata(object)).Fields))
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintf(w, "---\n# %s\n%s", report.Plain(c.Name+": "+ks.Name()), text); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
