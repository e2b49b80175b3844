package tidy

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func (w *work) readerOf(name string) (string, bool) {
	at := slices.IndexFunc(w.readers, func(r origin.Reader) bool { return r.Reads(name) })
	if at < 0 {
		return "", false
	}
	return w.readers[at].Name, true
}

// mayChange reports whether a file may change, and says why if the user did not exclude it.
func (w *work) mayChange(name string) bool {
	if w.excluded.Has(name) {
		return false
	}
	other, shared := w.readerOf(name)
	if shared {
		w.leaveAlone(finding.Position{File: name}, "This file stays as it is while %s reads it.", other)
	}
	return !shared
}

// refuseToReachReaders catches the rest, such as a new file that another's glob matches.
func (w *work) refuseToReachReaders(changes []change.Change) {
	for _, c := range changes {
		if other, shared := w.readerOf(c.Path); shared {
			w.Findings.Add(finding.FolderInUse.At(finding.Position{File: c.Path},
				"This change would reach %s, which reads the same path.", other).
				WithFix("finish the migration first, so that only Flux reads this repository"))
		}
	}
}
