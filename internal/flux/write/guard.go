package write

import (
	"encoding/json"
	"maps"
	"path"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
)

// WriteGuard writes a file that an agent cannot decode: it has a key, and no kind.
func (w *Writer) WriteGuard(guard fluxapi.Guard) {
	if path.Ext(guard.File) != ".json" {
		w.Write(guard.File, "guard", guard)
		return
	}
	lists := map[string][]string{fluxapi.MovedTo: guard.Clusters, fluxapi.OldGlobs: guard.Globs, fluxapi.LeftBehind: guard.Left}
	maps.DeleteFunc(lists, func(_ string, list []string) bool { return len(list) == 0 })
	text, err := json.Marshal(lists)
	w.Fail(err)
	w.Changes.Write(guard.File, append(text, '\n'))
}
