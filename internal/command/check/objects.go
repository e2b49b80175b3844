package check

import (
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/report/redact"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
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

const mask = "(hidden)"

// masked hides the values of each Secret, at any depth. It leaves a sound one valid, for tools that check it.
func masked(val value.Value) value.Value {
	if fields.IsSecret(val) {
		return maskedSecret(value.At[value.Map](val))
	}
	return value.WithEachChild(val, masked)
}

func maskedSecret(secret value.Map) value.Map {
	secret = value.Without(value.Without(secret, "sops"), "metadata", "annotations", fields.LastApplied)
	for field, held := range secret {
		if redact.DescribesSecret(field) {
			continue
		}
		text := mask
		if field == "data" {
			text = base64.StdEncoding.EncodeToString([]byte(mask))
		}
		values, isMap := held.(value.Map)
		if !isMap && held != nil {
			secret = value.With(secret, text, field)
		}
		for key := range values {
			secret = value.With(secret, text, field, key)
		}
	}
	return secret
}

// secrets are the values of Secrets, which may also stand in the patch or the variable that sets them.
type secrets []string

func secretsOf(kustomizations []*build.Kustomization) secrets {
	// Shorter values would be found by chance.
	const shortest = 6
	var found secrets
	for _, object := range build.Objects(kustomizations) {
		for _, field := range []string{"data", "stringData"} {
			for key := range value.At[value.Map](object.Fields, field) {
				if text := object.Text(field, key); object.Is("", "Secret") && len(text) >= shortest {
					found = append(found, text)
				}
			}
		}
	}
	return found
}

func (s secrets) in(text string) bool {
	return slices.ContainsFunc(s, func(secret string) bool { return strings.Contains(text, secret) })
}

// outOf hides the patches and variables of a Kustomization that set a Secret.
func (s secrets) outOf(ks manifest.Object) manifest.Object {
	for _, item := range kube.Items(ks, []string{"spec", "patches"}) {
		if at := kube.Below(item, "patch"); s.in(ks.Text(at...)) || ks.Text(kube.Below(item, "target", "kind")...) == "Secret" {
			ks = ks.With(mask, at...)
		}
	}
	variables := []string{"spec", "postBuild", "substitute"}
	for name := range value.At[value.Map](ks.Fields, variables...) {
		at := kube.Below(variables, name)
		if text := ks.Text(at...); s.in(text) || fields.LooksSecret(ks, at, text) {
			ks = ks.With(mask, at...)
		}
	}
	return ks
}
