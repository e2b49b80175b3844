package build

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Inputs are the files of one build.
type Inputs struct {
	// Kustomizations are in the order that kustomize applies their patches: the innermost first.
	Kustomizations []string
	// Resources are the files that hold objects, and Others are patches, values and the like.
	Resources, Others []string

	customSchema, hasPlugins bool
	// makesNames is set if an object can get a name that no file spells out.
	makesNames bool
}

// All lists every file.
func (i Inputs) All() []string { return slices.Concat(i.Kustomizations, i.Resources, i.Others) }

// IsRemote reports whether kustomize would fetch a reference from a server.
func IsRemote(reference string) bool { return remote.MatchString(reference) }

// MayRead reports whether a Kustomization that cannot be built offline may take objects from a file.
func (ks *Kustomization) MayRead(name string) bool {
	inputs, isWhole := Reach(ks.Artifact, ks.Spec)
	return !isWhole || slices.Contains(inputs.Resources, name)
}

// Reach lists the files of a build without running it, and passes over those that are missing
// or on other servers. It stops at any other fault.
func Reach(tree *filetree.Tree, spec kustomizev1.KustomizationSpec) (inputs Inputs, isWhole bool) {
	k, entry, err := entryKustomization(tree, spec, padWithoutEffect)
	walker := inputWalker{tree: tree, skipsRemote: true, skipsMissing: true}
	isWhole = !Unresolved(spec.Path) && err == nil && walker.kustomization(entry, k) == nil && !walker.hasMissed
	return walker.Inputs, isWhole
}

// inputWalker follows a kustomization's references before kustomize does, which
// would fetch any URL among them.
type inputWalker struct {
	Inputs
	tree *filetree.Tree
	// open holds the kustomizations above the current one.
	open                      []string
	skipsRemote, skipsMissing bool
	hasMissed                 bool
	// replacementBytes is how much it has read of replacements' files.
	replacementBytes int
}

// remote matches all that kustomize may take for a URL or a Git address.
var remote = regexp.MustCompile(`(?i)^(?:[a-z][a-z0-9+.-]*:/|https?:|git::|gh:|github\.com[/:]|[a-z][a-z0-9-]*@)`)

// mostIncluded counts a kustomization each time that it is included,
// which a few that include each other twice can make billions.
const mostIncluded = 10_000

func (w *inputWalker) kustomization(name string, k types.Kustomization) error {
	w.open = append(w.open, name)
	defer func() { w.open = w.open[:len(w.open)-1] }()
	if err := w.checkType(name, k); err != nil {
		return err
	}
	if len(k.HelmCharts)+len(k.HelmChartInflationGenerator) > 0 {
		return &Error{
			Position: w.find(name, "helmChart"), Reason: "it has helmCharts, which Flux never runs",
			Fix: "install the chart with a HelmRelease", kind: ErrHelmCharts,
		}
	}
	if feedEachOther(w.replacements(name, k)) {
		reason := fmt.Sprintf("its replacements feed each other, and join more than %d values in one field", mostCopies)
		return &Error{Position: w.find(name, "replacements"), Reason: reason, kind: ErrLimit}
	}
	plugins := slices.Concat(k.Generators, k.Transformers, k.Validators)
	w.customSchema = w.customSchema || len(k.OpenAPI) > 0
	w.hasPlugins = w.hasPlugins || len(plugins) > 0
	w.makesNames = w.makesNames || !keepsNames(k)
	for _, reference := range included(k) {
		if err := w.follow(name, reference, &w.Resources, true); err != nil {
			return err
		}
	}
	others, err := w.pluginFiles(name, plugins)
	if err != nil {
		return err
	}
	for _, reference := range append(others, otherFiles(k)...) {
		if reference == "" {
			continue
		}
		if err := w.follow(name, reference, &w.Others, false); err != nil {
			return err
		}
	}
	if w.tree.IsFile(name) {
		w.Kustomizations = append(w.Kustomizations, name)
	}
	return nil
}

func (w *inputWalker) follow(from, reference string, files *[]string, mayBeFolder bool) error {
	fail := func(kind error, format string, args ...any) error {
		return &Error{Position: w.find(from, reference), Reason: fmt.Sprintf(format, args...), kind: kind}
	}
	name := path.Join(path.Dir(from), reference)
	switch {
	case remote.MatchString(reference) && w.skipsRemote:
		return nil
	case remote.MatchString(reference):
		return fail(ErrOffline, "it takes a file or base from another server")
	case path.IsAbs(reference) || !w.tree.IsFile(name) && (!mayBeFolder || !w.tree.IsDir(name)):
		return w.missing(name, w.find(from, reference))
	case len(w.Kustomizations) > mostIncluded || len(w.Resources) > filetree.MaxFiles:
		return fail(ErrLimit, "it includes more than %d kustomizations or %d files", mostIncluded, filetree.MaxFiles)
	case w.tree.IsFile(name):
		*files = append(*files, name)
		return nil
	}
	inner, ok := KustomizationIn(w.tree, name)
	if !ok {
		return fail(ErrMissing, "the folder %s has no kustomization.yaml", name)
	}
	if slices.Contains(w.open, inner) {
		return fail(nil, "%s includes itself", name)
	}
	k, err := ReadKustomization(w.tree, inner)
	if err != nil {
		return err
	}
	return w.kustomization(inner, k)
}

func (w *inputWalker) missing(name string, at finding.Position) error {
	w.hasMissed = true
	if w.skipsMissing {
		return nil
	}
	failure := &Error{
		Position: at, Reason: name + " is not in the repository, or a .sourceignore rule hides it", kind: ErrMissing,
	}
	if path.Base(name) == fluxapi.System || strings.HasPrefix(path.Base(name), "gotk-") {
		failure.Fix = "run flux bootstrap, which writes that"
	}
	return failure
}

// checkType refuses an apiVersion or kind as kustomize does, and knows the line.
func (w *inputWalker) checkType(name string, k types.Kustomization) error {
	typed := types.Kustomization{TypeMeta: k.TypeMeta}
	typed.FixKustomization()
	problems := typed.EnforceFields()
	if len(problems) == 0 {
		return nil
	}
	if data, _ := w.tree.View(name); bytes.Contains(data, []byte(fluxapi.KustomizeGroup)) && len(included(k)) == 0 {
		return &Error{
			Position: w.find(name, fluxapi.KustomizeGroup),
			Reason:   "this is a Flux Kustomization, and the file's name is reserved for kustomize's own",
			Fix:      "rename the file, say to ks.yaml",
		}
	}
	field, _, _ := strings.Cut(problems[0], " ")
	return &Error{Position: w.find(name, field+":"), Reason: problems[0], Fix: "correct that line"}
}

// find returns the line on which a kustomization names reference.
func (w *inputWalker) find(name, reference string) finding.Position {
	data, err := w.tree.ReadFile(name)
	if err != nil {
		return finding.Position{}
	}
	before, _, found := bytes.Cut(data, []byte(reference))
	if !found {
		before = nil
	}
	return finding.Position{File: name, Line: 1 + bytes.Count(before, []byte("\n"))}
}

func included(k types.Kustomization) []string {
	return slices.Concat(k.Resources, k.Bases, k.Components) //nolint:staticcheck // Repositories still use bases.
}

func otherFiles(k types.Kustomization) []string {
	files := slices.Concat(k.Crds, k.Configurations, []string{k.OpenAPI["path"]})
	for _, patch := range slices.Concat(k.Patches,
		k.PatchesJson6902) { //nolint:staticcheck // Repositories still use it.
		files = append(files, patch.Path)
	}
	for _, patch := range k.PatchesStrategicMerge { //nolint:staticcheck // Repositories still use it.
		if !isInline(string(patch)) {
			files = append(files, string(patch))
		}
	}
	for _, replacement := range k.Replacements {
		files = append(files, replacement.Path)
	}
	var generators []types.GeneratorArgs
	for _, generator := range k.ConfigMapGenerator {
		generators = append(generators, generator.GeneratorArgs)
	}
	for _, generator := range k.SecretGenerator {
		generators = append(generators, generator.GeneratorArgs)
	}
	for _, generator := range generators {
		files = append(append(files, generator.EnvSource), generator.EnvSources...)
		for _, source := range generator.FileSources {
			files = append(files, withoutKey(source))
		}
	}
	return files
}

// withoutKey strips the optional "key=" from a generator's file.
func withoutKey(source string) string { return source[strings.IndexByte(source, '=')+1:] }

func isInline(text string) bool {
	return !remote.MatchString(text) && (strings.Contains(text, "\n") || strings.HasPrefix(text, "{"))
}

// pluginFiles returns the files that the configs of built-in plugins are in, and those that they name.
func (w *inputWalker) pluginFiles(from string, configs []string) ([]string, error) {
	var files []string
	for _, config := range configs {
		data, name := []byte(config), path.Join(path.Dir(from), config)
		if w.tree.IsDir(name) {
			return nil, &Error{
				Position: w.find(from, config),
				Reason:   "it builds its plugins' configs, which may name files on other servers", kind: ErrOffline,
			}
		}
		if !isInline(config) {
			files = append(files, config)
			data, _ = w.tree.ReadFile(name) // follow reports a missing file.
		}
		docs, err := yamledit.Split(data)
		for i := 0; err == nil && i < len(docs); i++ {
			var val value.Value
			val, _, err = yamledit.Decode(docs[i].Text)
			files = append(files, w.namedFiles(from, val, false)...)
		}
		if err != nil {
			return nil, errorIn(from, err)
		}
	}
	return files, nil
}

func (w *inputWalker) namedFiles(from string, val value.Value, inFileField bool) []string {
	var files []string
	switch val := val.(type) {
	case string:
		for _, name := range []string{val, withoutKey(val)} {
			if inFileField && (remote.MatchString(name) || w.tree.IsFile(path.Join(path.Dir(from), name))) {
				return []string{name}
			}
		}
	case value.List:
		for _, item := range val {
			files = append(files, w.namedFiles(from, item, inFileField)...)
		}
	case value.Map:
		for key, child := range val {
			isFileField := slices.Contains([]string{"path", "paths", "files", "envs", "env", "targetfilepath"},
				strings.ToLower(key))
			files = append(files, w.namedFiles(from, child, isFileField)...)
		}
		slices.Sort(files)
	}
	return files
}
