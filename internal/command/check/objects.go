package check

import (
	"encoding/base64"
	"fmt"
	"io"

	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// WriteObjects writes what Flux applies as YAML documents, with the values of Secrets masked.
func WriteObjects(w io.Writer, clusters []fluxrepo.Cluster) error {
	for _, c := range clusters {
		for _, ks := range c.Kustomizations() {
			for _, object := range ks.Objects {
				text, err := yamledit.Encode(masked(ks.WithOwnerLabels(ks.WithCommonMetadata(object))).Fields)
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

// masked leaves a Secret valid, for tools that check one.
func masked(object manifest.Object) manifest.Object {
	if !object.Is("", "Secret") {
		return object
	}
	const mask = "(hidden)"
	for field, text := range map[string]string{"data": base64.StdEncoding.EncodeToString([]byte(mask)), "stringData": mask} {
		for key := range value.At[value.Map](object.Fields, field) {
			object = object.With(text, field, key)
		}
	}
	return object.Without("sops").Without("metadata", "annotations", fields.LastApplied)
}
