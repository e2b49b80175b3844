// Package write makes the text of the files that agent2flux writes: from templates/, or by editing lines.
package write

import (
	"bytes"
	"cmp"
	"path"
	"strings"
	"text/template"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/templates"
)

// KustomizationFile is the name that generated kustomizations get.
const KustomizationFile = "kustomization.yaml"

// Writer collects changes, and keeps the first error so that its callers need not check each step.
type Writer struct {
	Changes *change.Set
	// Findings tell of documents that an edit could not leave as they were.
	Findings  finding.List
	templates *template.Template
	err       error
}

// NewWriter returns a Writer with no changes.
func NewWriter() *Writer {
	functions := template.FuncMap{"quote": yamledit.Quote, "duration": duration, "nested": nested}
	parsed, err := template.New("").Funcs(functions).ParseFS(templates.Files, "*.yaml.tmpl")
	return &Writer{Changes: &change.Set{}, templates: parsed, err: err}
}

// Fail records an error, if it is one.
func (w *Writer) Fail(err error) { w.err = cmp.Or(w.err, err) }

// Err returns the first error.
func (w *Writer) Err() error { return w.err }

// Render fills the template templates/KIND.yaml.tmpl with data, whose type that template sets.
func (w *Writer) Render(kind string, data any) []byte {
	var out bytes.Buffer
	if w.err == nil {
		w.err = w.templates.ExecuteTemplate(&out, kind+".yaml.tmpl", data)
	}
	return out.Bytes()
}

// Write renders a template into a file.
func (w *Writer) Write(name, kind string, data any) { w.Changes.Write(name, w.Render(kind, data)) }

// Listing is the data of the templates bridge, way-back and signpost.
type Listing struct {
	ClusterDir, HeldDir, Root string
	Resources                 []string
}

// Kustomization is the data of the template of that name.
type Kustomization struct {
	Resources []string
	Patches   value.List
	// Rest holds any further fields.
	Rest value.Map
}

// GitRepository is the data of the template git-repository.
type GitRepository struct {
	Name, Namespace, Manager string
	Remote                   *layout.Remote
	Ignore                   value.Map
}

// Relative returns the names by which a kustomization in dir lists these paths.
func Relative(dir string, paths []string) []string {
	names := make([]string, len(paths))
	for i, name := range paths {
		names[i] = filetree.Rel(dir, name)
		// kustomize would take such a name for a Git address.
		if !strings.HasPrefix(names[i], "../") &&
			(strings.ContainsAny(names[i], ":@") || strings.HasPrefix(strings.ToLower(names[i]), "github.com")) {
			names[i] = "./" + names[i]
		}
	}
	return names
}

// FluxPath returns a folder as Flux's spec.path is usually written.
func FluxPath(dir string) string {
	dir = path.Clean(dir)
	if dir == "." {
		return "./"
	}
	return "./" + dir
}

// duration writes 5m where Go writes 5m0s.
func duration(d time.Duration) string {
	text := d.String()
	if d%time.Minute == 0 {
		text = strings.Replace(text, "m0s", "m", 1)
	}
	return strings.Replace(text, "h0m", "h", 1)
}

// nested writes a value as an indented block.
func nested(val value.Value, indent int) (string, error) {
	text, err := yamledit.Indented(val, indent)
	return strings.TrimSuffix(text, "\n"), err
}

// Apply returns base with the changes so far laid over it, or the first error.
func (w *Writer) Apply(base *filetree.Tree) (*filetree.Tree, error) {
	if w.err != nil {
		return nil, w.err
	}
	result, err := w.Changes.Apply(base)
	if err != nil {
		return nil, err
	}
	return filetree.Of(result)
}

// Then returns a writer that has these changes after the ones so far, and no findings.
func (w *Writer) Then(later []change.Change) *Writer {
	return &Writer{Changes: w.Changes.Then(later), templates: w.templates, err: w.err}
}
