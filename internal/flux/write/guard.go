package write

import (
	"encoding/json"
	"path"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// WriteGuard writes a file that an agent cannot decode: it has a key, and no kind.
func (w *Writer) WriteGuard(guard fluxapi.Guard) {
	if path.Ext(guard.File) != ".json" {
		w.Write(guard.File, "guard", guard)
		return
	}
	lists := map[string][]string{
		fluxapi.MovedTo: guard.Clusters, fluxapi.OldGlobs: guard.Globs, fluxapi.LeftBehind: guard.Left,
	}
	marks := value.Map{}
	for mark, list := range lists {
		if len(list) > 0 {
			marks[mark] = list
		}
	}
	if !guard.MayAdopt {
		marks[fluxapi.InventoryPolicy] = fluxapi.MustMatch
	}
	text, err := json.Marshal(marks)
	w.Fail(err)
	w.Changes.Write(guard.File, append(text, '\n'))
}

// FileGuard is the data of the template file-guard.
type FileGuard struct {
	// MovedTo are the manifest's new paths. A manifest that was dropped has none.
	MovedTo, Clusters []string
	// Scanned is set where Flux decodes every YAML file. The guard then holds nothing but comments.
	Scanned bool
}

// WriteFileGuard puts a guard in the place of a manifest.
// It should have no line in common with any manifest, so that every edit of the manifest conflicts with it.
func (w *Writer) WriteFileGuard(name string, guard FileGuard) {
	if path.Ext(name) != ".json" {
		w.Changes.Replace(name, w.Render("file-guard", guard))
		return
	}
	comment := "This manifest was removed in the move to Flux."
	if len(guard.MovedTo) > 0 {
		comment = "This manifest moved to " + strings.Join(guard.MovedTo, " and ") + ". Edit it there."
	}
	text, err := json.Marshal(value.Map{"//": comment, fluxapi.MovedFile: guard.Clusters})
	w.Fail(err)
	w.Changes.Replace(name, append(text, '\n'))
}
