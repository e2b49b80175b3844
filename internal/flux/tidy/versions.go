package tidy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const versionsFile = "versions.yaml"

// Versions gathers each app's versions beside its kustomization.yaml.
func Versions() Refactoring {
	return Refactoring{
		Name:  "versions",
		Title: "Gather each app's versions in one place",
		intro: "Image tags move to images: in each kustomization.yaml, " +
			"and the versions of charts and their images to versions.yaml. " +
			"Every cluster builds to the same objects.",
		NothingToDo: "no version is left to gather",
		apply: func(_ context.Context, w *work) {
			done := sets.Set[string]{}
			for _, c := range w.clusters {
				for _, ks := range c.Kustomizations() {
					if !w.isChosen(ks) {
						continue
					}
					w.noteUnlisted(ks)
					for _, listing := range ks.Homes(ks.Inputs.Kustomizations) {
						if !done.Has(listing) {
							done.Insert(listing)
							w.gatherVersions(w.openFolder(listing))
						}
					}
				}
			}
			w.remindOfRenovate()
		},
	}
}

var renovateConfig = regexp.MustCompile(`^(\.github/|\.gitlab/)?(renovate\.json5?|\.renovaterc(\.json5?)?)$`)

// remindOfRenovate speaks up since Renovate picks files by name, with patterns that a preset elsewhere may hold.
func (w *work) remindOfRenovate() {
	at := slices.IndexFunc(w.tree.Paths(), renovateConfig.MatchString)
	if at >= 0 && w.addsVersionsFile {
		w.Findings.Add(finding.NotChecked.At(finding.Position{File: w.tree.Paths()[at]},
			"Renovate updates only the files that its patterns match, and they were not read.").
			WithFix("see that the patterns of its flux and helm-values managers, and of any custom one, match %s",
				versionsFile))
	}
}

func (w *work) noteUnlisted(ks *build.Kustomization) {
	switch {
	case ks.IsRoot():
	case ks.Err != nil:
		w.leaveAlone(ks.Position("spec", "path"), "%s stays as it is, since %v.", ks.Name(), ks.Err)
	case listingOf(ks) == "" &&
		slices.ContainsFunc(ks.Inputs.Resources, func(name string) bool { return path.Dir(name) == ks.Dir() }):
		w.leaveAlone(ks.Position("spec", "path"), "%s has no kustomization.yaml of its own to refactor.", ks.Name())
	}
}

// listingOf returns the repository's file that a built Kustomization starts from, if there is one.
func listingOf(ks *build.Kustomization) string {
	if listing, ok := build.KustomizationIn(ks.Artifact, ks.Dir()); ok {
		return ks.Home(listing)
	}
	return ""
}

// version is what moves as one: all uses of an image, or one value of a HelmRelease or an OCIRepository.
type version struct {
	sites   []site
	isImage bool
}

// mostRounds bounds the trial builds of one folder.
// Each round drops all the versions that its builds show to be at fault.
const mostRounds = 3

func (w *work) gatherVersions(f *folder) {
	if f == nil {
		return
	}
	versions := w.withoutLosingComments(f, w.findVersions(f))
	for round := 1; len(versions) > 0; round++ {
		atFault, why := versions, "a patch or a base also has a say in it"
		for _, patchFirst := range []bool{false, true} {
			changes, err := f.try(func(draft *write.Writer) { w.moveVersions(draft, f, versions, patchFirst) })
			if err == nil && len(changes) == 0 {
				w.moveVersions(w.Writer, f, versions, patchFirst)
				w.addsVersionsFile = w.addsVersionsFile ||
					slices.ContainsFunc(versions, func(v version) bool { return !v.isImage })
				w.Findings.Add(finding.Refactored.At(finding.Position{File: f.listing}, "Gathered %s here.",
					words.Count(len(versions), "version")))
				return
			}
			blamed := lists.Filter(versions, func(v version) bool { return slices.ContainsFunc(changes, v.explains) })
			if len(blamed) > 0 && len(blamed) < len(atFault) && round < mostRounds {
				atFault = blamed
			} else if err != nil && patchFirst {
				why = err.Error()
			}
		}
		stays := sets.Set[string]{}
		for _, v := range atFault {
			stays.Insert(v.key())
			w.leaveAlone(v.sites[0].at(), "This version stays, since moving it would change the build: %s.", why)
		}
		versions = lists.Reject(versions, func(v version) bool { return stays.Has(v.key()) })
	}
}

func (v version) key() string { return fmt.Sprint(v.sites[0].in().ID(), v.sites[0].path) }

// explains reports whether moving the version can be the cause of a change in the build.
func (v version) explains(change proof.Change) bool {
	first := v.sites[0]
	return slices.ContainsFunc(value.Compare(change.Before.Fields, change.After.Fields), func(d value.Difference) bool {
		if v.isImage {
			return kube.ParseImage(value.At[string](d.A)).Name == first.image().Name ||
				kube.ParseImage(value.At[string](d.B)).Name == first.image().Name
		}
		parent := first.path[:len(first.path)-1]
		isNear := slices.Equal(d.Path[:min(len(d.Path), len(parent))], parent[:min(len(d.Path), len(parent))])
		return isNear && change.ID().Kind == first.in().ID().Kind &&
			strings.Contains(change.ID().Name, first.in().ID().Name)
	})
}

func (w *work) findVersions(f *folder) []version {
	var versions []version
	byImage := map[string][]site{}
	for _, file := range f.files {
		sites, why := sitesIn(file), w.whyUntouched(f, file)
		if why == "" && !isEditable(file) {
			why = "is encrypted, or has YAML that an edit could change, such as a bare no, a date or a lone CR"
		}
		if why != "" && len(sites) > 0 {
			w.leaveAlone(finding.Position{File: file.Path}, "This file %s.", why)
			continue
		}
		for _, s := range sites {
			switch why := w.whyPinned(f, s); {
			case why != "":
				w.leaveAlone(s.at(), "This version stays, since %s.", why)
			case s.isContainer():
				byImage[s.image().Name] = append(byImage[s.image().Name], s)
			default:
				versions = append(versions, version{sites: []site{s}})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byImage)) {
		sites := byImage[name]
		if slices.ContainsFunc(sites,
			func(s site) bool { return s.value() != sites[0].value() || s.notes() != sites[0].notes() }) {
			w.leaveAlone(sites[0].at(),
				"%s stays, since its uses differ in tag or comment, and images: has one entry for a name.", name)
		} else {
			versions = append(versions, version{sites, true})
		}
	}
	return versions
}

// whyPinned says why a value cannot leave its place, or is empty.
func (w *work) whyPinned(f *folder, s site) string {
	switch {
	case s.isContainer() && build.Unresolved(s.in().Text(s.path...)):
		return "it has a variable, which may stand for any part of the image's name"
	case s.isContainer() && f.overridesImage(s.image().Name):
		return "images: has an entry for it already"
	case s.isContainer() && strings.Contains(strings.ToLower(s.notes()), "renovate"):
		return "its comment for Renovate expects the whole image on one line"
	case s.isContainer() && s.marker != nil && s.image().Digest == "" && w.reflectsDigests(s.marker.Policy):
		return "its ImagePolicy will add a digest, for which images: would have no marker"
	case s.isShared():
		return "a YAML anchor shares it with another place"
	case s.isContainer():
		return ""
	case hasNull(s.in().Fields):
		return "its object has a key with no value, which a merge patch would drop"
	case s.isInList:
		return "it is in a list, which a patch can only replace whole"
	case w.tree.IsFile(path.Join(f.dir, versionsFile)) && !f.hasVersionsPatch():
		return versionsFile + " is taken by something else"
	default:
		return ""
	}
}

func (w *work) reflectsDigests(policy manifest.ID) bool {
	return slices.ContainsFunc(w.policies(), func(object manifest.Object) bool {
		return object.ID().Name == policy.Name &&
			cmp.Or(object.Text("spec", "digestReflectionPolicy"), "Never") != "Never"
	})
}

func (f *folder) hasVersionsPatch() bool {
	return slices.ContainsFunc(value.At[value.List](f.fields, "patches"), func(patch value.Value) bool {
		return path.Clean(value.At[string](patch, "path")) == versionsFile
	})
}
