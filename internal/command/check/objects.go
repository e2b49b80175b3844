package check

import (
	"fmt"
	"io"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// WriteObjects writes what Flux applies as YAML documents, with the values of Secrets masked.
func WriteObjects(w io.Writer, clusters []fluxrepo.Cluster) error {
	for _, c := range clusters {
		secrets := c.Kustomizations().Secrets()
		for ks, object := range c.Kustomizations().Applied() {
			applied := ks.WithOwnerLabels(ks.WithCommonMetadata(object))
			text, err := yamledit.Encode(ks.WithoutSecrets(secrets, applied))
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintf(w, "---\n# %s\n%s", words.Plain(c.Name+": "+ks.Name()), text); err != nil {
				return err
			}
		}
	}
	return nil
}
