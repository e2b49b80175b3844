package write

import (
	"encoding/json"
	"path"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
)

// WriteGuard writes a file that an agent cannot decode: it has a key, and no kind.
func (w *Writer) WriteGuard(name string, clusterDirs []string) {
	if path.Ext(name) != ".json" {
		w.Write(name, "guard", clusterDirs)
		return
	}
	text, err := json.Marshal(map[string][]string{fluxapi.MovedTo: clusterDirs})
	w.Fail(err)
	w.Changes.Write(name, append(text, '\n'))
}
