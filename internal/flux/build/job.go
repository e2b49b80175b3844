package build

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// job is a build whose inputs are known, and that has not run yet.
type job struct {
	Inputs
	artifact *filetree.Tree
	spec     kustomizev1.KustomizationSpec
	// entry is the kustomization that Flux generates, and entryPath is where it stands.
	entry     types.Kustomization
	entryPath string
	digest    digest
}

// digest stands for all that a build reads.
type digest [sha256.Size]byte

// prepare follows a build's references. If one is at fault, the job has the inputs up to there.
func prepare(artifact *filetree.Tree, spec kustomizev1.KustomizationSpec, pad padding) (job, error) {
	if Unresolved(spec.Path) {
		return job{}, &Error{Reason: "its path has a variable from the cluster", kind: ErrOffline}
	}
	if dir := Dir(spec.Path); !artifact.IsDir(dir) {
		return job{}, &Error{
			Reason: fmt.Sprintf("the folder %s is not in the repository, or a .sourceignore rule hides it", dir),
			kind:   ErrMissing,
		}
	}
	k, name, err := entryKustomization(artifact, spec, pad)
	if err != nil {
		return job{}, err
	}
	walker := inputWalker{tree: artifact}
	err = walker.kustomization(name, k)
	j := job{Inputs: walker.Inputs, artifact: artifact, spec: spec, entry: k, entryPath: name}
	if errors.Is(err, ErrOffline) {
		// Flux fails on a missing file, whatever the other server has.
		local := (&inputWalker{tree: artifact, skipsRemote: true}).kustomization(name, k)
		if errors.Is(local, ErrMissing) {
			err = local
		}
	}
	if err != nil {
		return j, err
	}
	if AsksForManagedBy(k) {
		return j, &Error{
			Position: walker.find(name, types.ManagedByLabelOption),
			Reason: "it asks for managedByLabel, " +
				`and the API server rejects the label that Flux then writes, "kustomize-(devel)"`,
		}
	}
	j.digest = j.sum()
	return j, nil
}

func (j job) sum() digest {
	files := lists.SortedSet(j.All())
	// kustomize refuses a folder with two kustomizations, so one that it would not read counts too.
	for _, listing := range j.Kustomizations {
		for _, name := range konfig.RecognizedKustomizationFileNames() {
			files = append(files, path.Join(path.Dir(listing), name))
		}
	}
	hash := sha256.New()
	settings := json.NewEncoder(hash)
	_ = settings.Encode(j.entry) // Both were decoded, so they encode.
	_ = settings.Encode(j.spec.PostBuild)
	fmt.Fprintf(hash, "%q", j.entryPath)
	for _, name := range files {
		data, err := j.artifact.View(name)
		fmt.Fprintf(hash, "%q %t %d ", name, err == nil, len(data))
		hash.Write(data)
	}
	return digest(hash.Sum(nil))
}

// run builds only once what several revisions or clusters have alike.
func (j job) run() ([]manifest.Object, error) {
	kustomize := func() ([]manifest.Object, error) {
		files := &buildFS{tree: j.artifact, kustomization: j.entryPath, others: j.Others}
		objects, err := run(files, inPieces(j.artifact, path.Dir(j.entryPath), j.entry), j.spec, j.customSchema)
		if err != nil {
			return nil, inBase(j.artifact, errorIn("", err))
		}
		return objects, nil
	}
	if j.hasPlugins {
		return kustomize() // A plugin may read a file that is not among the inputs.
	}
	objects, err := filetree.Shared(j.artifact, j.digest, kustomize)
	return slices.Clone(objects), err
}
