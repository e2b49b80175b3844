package lint

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// decryption passes over a root that is only assumed, since its settings are unknown.
func (l linter) decryption(ks *build.Kustomization) {
	if ks.Spec.Decryption != nil || ks.IsRoot() && l.IsAssumed {
		return
	}
	if at := slices.IndexFunc(ks.Objects, kube.NeedsDecryption); at >= 0 {
		l.Add(finding.DecryptionMissing.At(ks.Locate(ks.Objects[at], "sops"),
			"%s is encrypted with SOPS, and %s has no decryption, so the cluster never gets its values.",
			ks.Objects[at].ID(), ks.Name()))
	} else if at := slices.IndexFunc(ks.Objects, holdsEncryptedFile); at >= 0 {
		found := finding.DecryptionMissing.At(ks.Locate(ks.Objects[at]),
			"%s holds a file that is encrypted with SOPS, and %s has no decryption, "+
				"so the cluster gets the ciphertext.",
			ks.Objects[at].ID(), ks.Name())
		found = found.AsWarning() // The app may decrypt it.
		l.Add(found)
	}
}

// holdsEncryptedFile finds what a secretGenerator makes of an encrypted file, which has no sops field.
func holdsEncryptedFile(object manifest.Object) bool {
	if !kube.IsSecret(object) {
		return false
	}
	for key := range value.At[value.Map](object.Fields, "data") {
		content, _ := base64.StdEncoding.DecodeString(object.Text("data", key)) // The validator reports a bad encoding.
		if strings.Contains(string(content), "ENC[AES256_GCM,") {
			return true
		}
	}
	return false
}

var variableName = regexp.MustCompile(`^[_[:alpha:]][_[:alpha:][:digit:]]*$`)

func (l linter) variables(ks *build.Kustomization) {
	post := ks.Spec.PostBuild
	if post == nil {
		return
	}
	at := ks.Position("spec", "postBuild")
	for _, name := range slices.Sorted(maps.Keys(post.Substitute)) {
		if !variableName.MatchString(name) && len(ks.Objects) > 0 {
			l.Add(finding.BuildFailed.At(at, "%s has the variable %s, and Flux refuses that name.", ks.Name(), name).
				WithFix("use only letters, digits and underscores, in a ConfigMap's keys too"))
		}
	}
	for _, from := range post.SubstituteFrom {
		id := fluxapi.ID("", from.Kind, ks.ID().Namespace, from.Name)
		if !from.Optional && !ks.IsRoot() &&
			slices.ContainsFunc(ks.Objects, func(object manifest.Object) bool { return object.ID() == id }) {
			l.Add(finding.KindComesLater.At(at, "%s takes variables from %s, which it cannot apply without them.",
				ks.Name(), id).
				WithFix("move it to the Kustomization above, unless something else creates it first"))
		}
	}
}

var variable = regexp.MustCompile(`(?:^|[^$])\$\{(\w+)`)

// strayVariables finds a ${NAME} that nothing fills in. Scripts and dashboards have those too,
// so it must be one that another Kustomization defines, or stand where no shell reads it.
func (l linter) strayVariables() {
	if slices.ContainsFunc(l.applying.Objects(), addsPostBuild) {
		return
	}
	definedElsewhere := sets.Set[string]{}
	for _, ks := range l.All() {
		if post := ks.Spec.PostBuild; post != nil {
			for name := range post.Substitute {
				definedElsewhere.Insert(name)
			}
		}
	}
	for _, ks := range l.applying {
		if ks.Spec.PostBuild != nil || ks.IsRoot() && l.IsAssumed ||
			ks.AwaitsCluster() && build.HasVariables(ks.Definition) {
			continue
		}
		for _, object := range ks.Objects {
			if kube.OptsOutOfSubstitution(object) || kube.IsCRD(object) || fluxapi.IsKustomization(object) ||
				kube.IsSecret(object) {
				continue
			}
			if name, at := firstVariable(withoutOwnVariables(object), nil, definedElsewhere); name != "" {
				l.Add(finding.VariableUnfilled.At(ks.Locate(object, at...),
					"%s has ${%s}, and %s has no postBuild, so that is applied as it stands.",
					object.ID(), name, ks.Name()))
			}
		}
	}
}

// addsPostBuild reports whether an object installs the webhook that gives every Kustomization its variables.
func addsPostBuild(object manifest.Object) bool {
	return kube.IsHelmRelease(object) && object.ID().Name == "kustomize-mutating-webhook"
}

// withoutOwnVariables blanks those that an operator fills in, which look like Flux's. The object names each.
func withoutOwnVariables(object manifest.Object) value.Value {
	if group := object.ID().Group; group != "grafana.integreatly.org" && group != "opentelemetry.io" {
		return object.Fields
	}
	text := value.JSON(object.Fields)
	for _, match := range variable.FindAllStringSubmatch(text, -1) {
		if strings.Contains(text, strconv.Quote(match[1])) {
			text = strings.ReplaceAll(text, "${"+match[1]+"}", "")
		}
	}
	fields, _ := yamledit.DecodeJSON([]byte(text)) // Only parts of texts are gone.
	return fields
}

func firstVariable(val value.Value, at []string, isKnown sets.Set[string]) (string, []string) {
	var steps []string
	switch val := val.(type) {
	case string:
		mayBeScript := strings.Contains(val, "\n") ||
			slices.ContainsFunc(at, func(key string) bool {
				return key == "command" || key == "args" || key == "values"
			})
		for _, match := range variable.FindAllStringSubmatch(val, -1) {
			if name := match[1]; isKnown.Has(name) || !mayBeScript && name == strings.ToUpper(name) && len(name) > 1 {
				return name, at
			}
		}
	case value.Map:
		steps = slices.Sorted(maps.Keys(val))
	case value.List:
		for i := range val {
			steps = append(steps, strconv.Itoa(i))
		}
	}
	for _, step := range steps {
		if name, found := firstVariable(value.Get(val, step), kube.Below(at, step), isKnown); name != "" {
			return name, found
		}
	}
	return "", nil
}
