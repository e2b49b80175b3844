package secret

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Cluster judges the values of one cluster's objects. Tell it of all objects before you ask it.
type Cluster struct {
	// inGit is all that Git has outside Secrets, by itself and with the name that it has there.
	inGit      sets.Set[string]
	namedInGit sets.Set[[2]string]
	// ofSecrets are the values of Secrets, and all has the other live values that are not harmless too.
	ofSecrets, all quotes
	// mask is made from all when it is first needed after an object was added.
	mask func(string) string
}

// NewCluster returns one that knows nothing yet.
func NewCluster() *Cluster {
	return &Cluster{inGit: sets.New[string](), namedInGit: sets.New[[2]string](), ofSecrets: quotes{}, all: quotes{}}
}

// AddFromGit takes an object that has no variable filled in from the cluster.
func (c *Cluster) AddFromGit(object value.Map) {
	c.addSecrets(object)
	if isSecret(object) {
		return
	}
	for _, l := range rootOf(object).leaves(withoutSecrets(object)) {
		c.inGit.Insert(l.text)
		c.namedInGit.Insert([2]string{l.name, l.text})
		for _, line := range linesOf(l) {
			c.inGit.Insert(line.whole)
		}
	}
}

func withoutSecrets(val value.Value) value.Value {
	if isSecret(val) {
		return nil
	}
	return value.WithEachChild(val, withoutSecrets)
}

// AddLive takes an object from the cluster, or values that it holds for a chart.
func (c *Cluster) AddLive(object value.Map) {
	c.addSecrets(object)
	object = value.Without(value.Without(object, "status"), "metadata", "managedFields")
	// The copy of the whole object that kubectl keeps would bring every word of it.
	object = value.Without(object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	for _, l := range rootOf(object).leaves(object) {
		if !c.inGit.Has(l.text) {
			c.all.add(l)
		}
	}
}

func (c *Cluster) addSecrets(object value.Map) {
	c.mask = nil
	c.ofSecrets.addSecrets(object)
	c.all.addSecrets(object)
}

// CopiesSecret reports whether a value within an object is a Secret's. No selector makes that fit for Git.
func (c *Cluster) CopiesSecret(object value.Map, steps []string, val value.Value) bool {
	return len(valuesOfSecrets(val)) > 0 || slices.ContainsFunc(placeOf(object, steps).leaves(val), func(l leaf) bool {
		return !c.inGit.Has(l.text) && !l.isHarmlessByField() && c.ofSecrets.overlaps(l)
	})
}

// IsHarmless reports whether a value within an object may be committed although nobody has named it.
func (c *Cluster) IsHarmless(object value.Map, steps []string, val value.Value) bool {
	return !c.CopiesSecret(object, steps, val) &&
		!slices.ContainsFunc(placeOf(object, steps).leaves(val), func(l leaf) bool {
			if l.isNamedLikeCredential() {
				return !c.namedInGit.Has([2]string{l.name, l.text})
			}
			return !c.inGit.Has(l.text) && !c.isHarmlessText(l)
		})
}

// isHarmlessText judges a file, as in a ConfigMap, by the lines that Git lacks.
func (c *Cluster) isHarmlessText(l leaf) bool {
	if lines := linesOf(l); len(lines) > 0 {
		return !slices.ContainsFunc(lines, func(one line) bool {
			return !c.inGit.Has(one.whole) && (!isKey(one.name) || !c.isHarmlessText(one.leaf))
		})
	}
	// What has a credential's name in one place is one in any other.
	isCopy := len(l.text) >= shortestTelling && c.all[l.text]
	return l.isHarmlessByField() || l.isHarmless() && !isCopy
}

// Show returns a value within an object as JSON. It returns "" for none, and for one that may be a credential.
func (c *Cluster) Show(object value.Map, steps []string, val value.Value) string {
	isNamed := slices.ContainsFunc(placeOf(object, steps).leaves(val), leaf.hasNamedCredential)
	if val == nil || isNamed || isInSecret(object, steps) || !c.IsHarmless(object, steps, val) {
		return ""
	}
	return asText(val)
}

// Mask takes the live values that may be credentials out of what the server, Flux or Helm has said.
func (c *Cluster) Mask(text string) string {
	if c.mask == nil {
		c.mask = c.all.masker(c.inGit.Has)
	}
	return c.mask(text)
}

// Suspect is a value that is not known to be harmless.
type Suspect struct {
	// Name is its key, or the name of its variable.
	Name, Text string
}

// SuspectsAt returns those in a value that stands at some steps of a chart's values, or of an object of any kind.
func SuspectsAt(steps []string, val value.Value) []Suspect {
	var suspects []Suspect
	for _, l := range append(placeOf(nil, steps).leaves(withoutSecrets(val)), valuesOfSecrets(val)...) {
		if !l.isHarmless() {
			suspects = append(suspects, Suspect{l.name, l.text})
		}
	}
	return suspects
}

// PatchesSecret reports whether an entry of a list of patches may set a Secret's values.
func PatchesSecret(entry value.Value) bool {
	text := value.At[string](entry, "patch")
	return text != "" && (value.At[string](entry, "target", "kind") == "Secret" || holdsSecret(text))
}

// holdsSecret reports whether a text is YAML with a Secret's values in it.
func holdsSecret(text string) bool {
	return declaresSecret.MatchString(text) && InFile([]byte(text)).hidesAnything()
}
