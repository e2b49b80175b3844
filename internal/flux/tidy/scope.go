package tidy

import (
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// othersThan returns the clusters that --path leaves out.
// One that was only guessed gives way to a chosen one in or above its folder.
func othersThan(chosen, all []fluxrepo.Cluster) []fluxrepo.Cluster {
	return lists.Reject(all, func(other fluxrepo.Cluster) bool {
		return slices.ContainsFunc(chosen, func(c fluxrepo.Cluster) bool {
			overlaps := filetree.Within(c.Dir, other.Dir) || filetree.Within(other.Dir, c.Dir)
			return c.Dir == other.Dir || overlaps && !other.Root.Exists()
		})
	})
}

// setScope reads --app and --exclude.
// A value that names nothing is an error, since the run would then do more than was meant.
func (w *work) setScope() error {
	var names []string
	w.excluded = sets.Set[string]{}
	for _, c := range w.clusters {
		for _, ks := range c.Build().Apps {
			names = append(names, ks.Name())
			if slices.Contains(w.options.Exclude, ks.Name()) {
				for _, name := range ks.Files() {
					w.excluded.Insert(name)
				}
			}
		}
	}
	for _, name := range w.options.Apps {
		if !slices.Contains(names, name) {
			return fmt.Errorf("--app %s names no Kustomization.%s", name, words.DidYouMean(name, names))
		}
	}
	for _, glob := range w.options.Exclude {
		if slices.Contains(names, glob) {
			continue
		}
		matches := lists.Filter(w.tree.Paths(), func(name string) bool { return origin.Globs{glob}.Match(name) })
		if len(matches) == 0 {
			return fmt.Errorf("--exclude %s names no Kustomization and no file.%s", glob, words.DidYouMean(glob, names))
		}
		for _, name := range matches {
			w.excluded.Insert(name)
		}
	}
	return nil
}

// isChosen reports whether the run works on a Kustomization. Choosing or excluding one takes in those that it creates.
func (w *work) isChosen(ks *build.Kustomization) bool {
	isNamed := len(w.options.Apps) == 0
	for ; ks != nil; ks = ks.Parent {
		if slices.Contains(w.options.Exclude, ks.Name()) {
			return false
		}
		isNamed = isNamed || slices.Contains(w.options.Apps, ks.Name())
	}
	return isNamed
}

var generatedHeader = regexp.MustCompile(
	`(?mi)^#\s*(source: \S+/templates/|.*\bdo not edit\b|(code |auto-?)?generated (by|from|with)\b)`)

// isBundle reports whether a file looks like part of an upstream release, which its next version should simply replace.
func (f *folder) isBundle(file *manifest.File) bool {
	installs := func(object manifest.Object) bool {
		return object.ID().Group == "admissionregistration.k8s.io" ||
			object.Is("rbac.authorization.k8s.io", "ClusterRole")
	}
	runs := slices.ContainsFunc(file.Objects, func(object manifest.Object) bool { return kube.PodSpec(object) != nil })
	besideCRDs := func(other *manifest.File) bool { return slices.ContainsFunc(other.Objects, kube.IsCRD) }
	return generatedHeader.Match(file.Data) || besideCRDs(file) ||
		runs && (slices.ContainsFunc(file.Objects, installs) || slices.ContainsFunc(f.files, besideCRDs))
}

// whyUntouched says why one of a folder's manifests may not change, as the end of a sentence about it.
// It is empty if it may.
func (w *work) whyUntouched(f *folder, file *manifest.File) string {
	reader, isRead := w.readerOf(file.Path)
	switch {
	case isRead:
		return "stays as it is while " + reader + " reads it"
	case len(w.listers[file.Path]) > 1:
		return "is listed by several kustomizations"
	case !w.options.Bundles && f.isBundle(file):
		return "looks like an upstream bundle, which its next release should simply replace (--bundles includes it)"
	default:
		return ""
	}
}
