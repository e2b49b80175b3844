package report

import (
	"fmt"
	"io"
	"path"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Status is how a cluster compares with Git.
type Status struct {
	Commit      string `json:"commit"`
	Environment string `json:"environment"`
	Context     string `json:"context"`
	// Planned is set before the merge, when the comparison is with the migration's result.
	Planned        bool                `json:"planned"`
	Kustomizations []LiveKustomization `json:"kustomizations"`
	Objects        []LiveObject        `json:"objects"`
	Leftovers      []Leftover          `json:"leftovers"`
	Releases       []LiveRelease       `json:"releases"`
	Findings       finding.List        `json:"findings"`
}

// NeedsAttention reports whether status ends with exit code 1.
func (s *Status) NeedsAttention() bool { return len(s.Findings) > s.Findings.Count(finding.Info) }

// LiveKustomization is a Flux Kustomization in the cluster.
type LiveKustomization struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Ready     bool   `json:"ready"`
	Reason    string `json:"reason"`
}

// ObjectState says who an object belongs to.
type ObjectState string

// The states. A foreign object was never the old deployer's.
const (
	Adopted    ObjectState = "adopted"
	NotAdopted ObjectState = "not-adopted"
	Foreign    ObjectState = "foreign"
	Missing    ObjectState = "missing"
)

// LiveObject is one of Git's objects in the cluster.
type LiveObject struct {
	Kind          string      `json:"kind"`
	Namespace     string      `json:"namespace"`
	Name          string      `json:"name"`
	Kustomization string      `json:"kustomization"`
	State         ObjectState `json:"state"`
	// Changes are the fields that Flux would change, and LiveFields those that Git lacks.
	Changes    []string    `json:"changes"`
	LiveFields []LiveField `json:"liveFields"`
	// Compared is false where the two lists could not be worked out.
	Compared  bool `json:"compared"`
	Suspended bool `json:"-"`
}

func (o LiveObject) String() string { return o.Kind + " " + path.Join(o.Namespace, o.Name) }

// LiveField is a field that only the cluster has, and the manager that set it.
type LiveField struct {
	Field   string `json:"field"`
	Manager string `json:"manager"`
}

// LiveRelease is a Helm release that a HelmRelease is meant to adopt.
type LiveRelease struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Exists    bool   `json:"exists"`
	// Adopted is set once its HelmRelease is ready. Until then the lists say what adoption does, as far as Compared.
	Adopted  bool     `json:"adopted"`
	Compared bool     `json:"compared"`
	Creates  []string `json:"creates"`
	Changes  []string `json:"changes"`
	Deletes  []string `json:"deletes"`
	Restarts []string `json:"restarts"`
	Hooks    []string `json:"hooks"`
	Unready  []string `json:"unready"`
	// Disown holds the commands that end the old deployer's share in its objects.
	Disown []Command `json:"-"`
}

// Leftover is a running object that an inventory lists and Git does not.
type Leftover struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Inventory string `json:"inventory"`
}

// WriteStatusJSON writes a status for programs.
func WriteStatusJSON(w io.Writer, s *Status) error {
	shown := *s
	shown.Releases = mapped(s.Releases, func(r LiveRelease) LiveRelease {
		r.Creates, r.Changes, r.Deletes = orEmpty(r.Creates), orEmpty(r.Changes), orEmpty(r.Deletes)
		r.Restarts, r.Hooks, r.Unready = orEmpty(r.Restarts), orEmpty(r.Hooks), orEmpty(r.Unready)
		return r
	})
	shown.Kustomizations, shown.Leftovers, shown.Findings = orEmpty(s.Kustomizations), orEmpty(s.Leftovers), orEmpty(s.Findings)
	shown.Objects = mapped(s.Objects, func(o LiveObject) LiveObject {
		o.Changes, o.LiveFields = orEmpty(o.Changes), orEmpty(o.LiveFields)
		return o
	})
	return writeJSON(w, struct {
		Version int `json:"version"`
		Status
	}{jsonVersion, shown})
}

// WriteStatusText writes a status for a terminal.
func WriteStatusText(w io.Writer, s *Status, color bool) error {
	p := palette{color}
	source := "Git"
	if s.Planned {
		source = "the planned migration"
	}
	lines := []string{
		p.paint(bold, Plain(fmt.Sprintf("Environment %s: the cluster of the context %s against %s", s.Environment, s.Context, source))),
	}
	states, changed, withLiveFields := map[ObjectState]int{}, 0, 0
	for _, o := range s.Objects {
		states[o.State]++
		changed += min(len(o.Changes), 1)
		withLiveFields += min(len(o.LiveFields), 1)
	}
	lines = append(lines,
		fmt.Sprintf("  %s: %d adopted, %d not yet adopted, %d never the old deployer's, %d missing",
			words.Count(len(s.Objects), "object"), states[Adopted], states[NotAdopted], states[Foreign], states[Missing]),
		fmt.Sprintf("  Flux would change %d, %d with fields that Git lacks, %d left over", changed, withLiveFields, len(s.Leftovers)))
	var readiness []string
	for _, k := range s.Kustomizations {
		if k.Ready {
			readiness = append(readiness, p.success(Plain(k.Name)+" is ready"))
		} else if !s.Planned {
			readiness = append(readiness, p.failure(Plain(k.Name+" is not ready: "+k.Reason)))
		}
	}
	for _, release := range s.Releases {
		if line := release.line(p); line != "" {
			readiness = append(readiness, line)
		}
	}
	verdict := p.success("Nothing needs attention.")
	if s.NeedsAttention() {
		verdict = p.failure(findingCounts(s.Findings) + " to look at. Nothing was changed.")
	}
	paragraphs := append([]string{strings.Join(lines, "\n"), strings.Join(readiness, "\n")}, findingParagraphs(s.Findings, p)...)
	return writeParagraphs(w, append(paragraphs, verdict))
}

func (r LiveRelease) line(p palette) string {
	name := Plain("The Helm release " + r.Namespace + "/" + r.Name)
	switch {
	case r.Adopted:
		return p.success(name + " is adopted")
	case len(r.Creates)+len(r.Changes)+len(r.Deletes) > 0:
		return p.failure(fmt.Sprintf("%s: adoption would create %d, change %d, delete %d and restart %d",
			name, len(r.Creates), len(r.Changes), len(r.Deletes), len(r.Restarts)))
	case r.Compared:
		return p.success(name + ": adoption would change none of its objects")
	case r.Exists:
		return p.success(name + " exists")
	default:
		return ""
	}
}
