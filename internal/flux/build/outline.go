package build

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
)

// An outline of a cluster skips the builds that can only yield plain objects: those of Kubernetes' own kinds
// whose names stand in the files. It still has all of Flux's objects, and the inputs of every build.

// skipped is a build that an outline has not run.
type skipped struct {
	job job
	// words are all that its files and its spec hold.
	words sets.Set[string]
}

// IsSkipped reports whether the Kustomization was not built, so that its objects are unknown.
func (ks *Kustomization) IsSkipped() bool { return ks.skipped != nil }

// Whole builds all that was skipped.
func (c Cluster) Whole() Cluster { return c.building(func(*Kustomization) bool { return true }) }

// building returns the cluster with those of the skipped Kustomizations built that isWanted accepts.
func (c Cluster) building(isWanted func(*Kustomization) bool) Cluster {
	if !slices.ContainsFunc(c.Apps, (*Kustomization).IsSkipped) {
		return c
	}
	return NewCluster(c.Root, parallel.Map(c.Apps, func(ks *Kustomization) *Kustomization {
		if !ks.IsSkipped() || !isWanted(ks) {
			return ks
		}
		built := *ks // It creates no Kustomization, so none has it as its parent.
		built.run(ks.skipped.job)
		return &built
	})...)
}

// mayHold reports whether a skipped build may yield an object that these words describe.
func (ks *Kustomization) mayHold(description []string) bool {
	return ks.IsSkipped() && ks.skipped.words.HasAll(description...)
}

// describe returns the words that must stand in the files of a plain object.
func describe(kind, namespace, name string) []string {
	return strings.FieldsFunc(name+" "+namespace+" "+kind, partsWords)
}

func partsWords(char rune) bool {
	return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("-./_", char)
}

// skip returns nil unless the job can only yield plain objects.
func (j job) skip() *skipped {
	if j.makesNames || j.spec.PostBuild != nil {
		return nil
	}
	type wordsOf digest
	words, _ := filetree.Shared(j.artifact, wordsOf(j.digest), func() (sets.Set[string], error) {
		return j.plainWords(), nil
	})
	if words == nil {
		return nil
	}
	return &skipped{j, words}
}

// plainWords returns the words of a job, or nil if they may make more than plain objects.
func (j job) plainWords() sets.Set[string] {
	words := sets.New[string]()
	for _, name := range lists.SortedSet(j.All()) {
		if data, err := j.artifact.View(name); err != nil || !addPlainWords(words, string(data)) {
			return nil
		}
	}
	for _, patch := range j.spec.Patches {
		if !addPlainWords(words, patch.Patch) {
			return nil
		}
	}
	return words.Insert(j.entry.Namespace)
}

func addPlainWords(words sets.Set[string], text string) (isPlain bool) {
	// An escape, a tag or UTF-16 can hide a word, and a variable can stand for one.
	for _, sign := range []string{`\`, "!!", "\x00", "${"} {
		if strings.Contains(text, sign) {
			return false
		}
	}
	previous := ""
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if bearsOnOthers(word) || strings.HasSuffix(previous, "apiVersion") && !isPlainVersion(word) {
			return false
		}
		if !words.Has(word) {
			words.Insert(strings.Clone(word))
		}
		previous = word
	}
	return true
}

// bearsOnOthers names the built-in kinds that change what is said of another object: a Secret's values are hidden
// wherever they turn up, and endpoints make a Service's selector needless.
func bearsOnOthers(kind string) bool {
	return kind == "Secret" || kind == "Endpoints" || kind == "EndpointSlice"
}

func isPlainVersion(apiVersion string) bool {
	version, err := schema.ParseGroupVersion(apiVersion)
	return err == nil && (scheme.Scheme.IsVersionRegistered(version) || version.Group == "kustomize.config.k8s.io")
}

// keepsNames reports whether a kustomization has only fields that put no name together.
func keepsNames(k types.Kustomization) bool {
	//nolint:staticcheck // Repositories still use the old fields.
	return reflect.DeepEqual(k, types.Kustomization{
		TypeMeta: k.TypeMeta, MetaData: k.MetaData, BuildMetadata: k.BuildMetadata,
		Resources: k.Resources, Bases: k.Bases, Components: k.Components,
		Namespace: k.Namespace, Images: k.Images, Replicas: k.Replicas,
		Labels: k.Labels, CommonLabels: k.CommonLabels, CommonAnnotations: k.CommonAnnotations,
		Patches: k.Patches, PatchesStrategicMerge: k.PatchesStrategicMerge, PatchesJson6902: k.PatchesJson6902,
	})
}
