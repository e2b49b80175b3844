package report

import (
	"io"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/runbook"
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
	Phase          Phase               `json:"phase"`
	Restarts       []Restart           `json:"restarts"`
	// Losses are what adoption costs and the user has not accepted, a clause each.
	Losses []string `json:"losses"`
	// Steps are for a person to take, beside Next.
	Steps []runbook.Step `json:"-"`
	Next  runbook.Step   `json:"-"`
	// Pending is set while waiting for Flux may help, and IsPartial when some app was not compared.
	Pending   bool `json:"-"`
	IsPartial bool `json:"-"`
}

// Phase is how far a cutover has come.
type Phase string

// The phases, in their order. A revert leads back to the start.
const (
	NotMerged  Phase = "not-merged"
	Merged     Phase = "merged"
	Adopting   Phase = "adopting"
	AllAdopted Phase = "adopted"
	Finalized  Phase = "finalized"
	CleanedUp  Phase = "cleaned-up"
	Reverted   Phase = "reverted"
)

// Moment is when workloads would restart.
type Moment string

// The moments.
const (
	AtAdoption Moment = "adoption"
	AtFinalize Moment = "finalize"
)

// Restart is the workloads whose pods are replaced for a change of the same fields.
type Restart struct {
	At        Moment   `json:"at"`
	Fields    []string `json:"fields"`
	Workloads []string `json:"workloads"`
}

// Difference is a field that Flux would put back. The values are JSON, and empty where they are absent or hidden.
type Difference struct {
	Field   string `json:"field"`
	Manager string `json:"manager"`
	Live    string `json:"live"`
	Git     string `json:"git"`
}

// NeedsAttention reports whether status ends with exit code 1.
func (s *Status) NeedsAttention() bool { return len(s.Findings) > s.Findings.Count(finding.Info) }

// isUndisturbed reports whether everything was compared, and adoption deletes and restarts none of it.
func (s *Status) isUndisturbed() bool {
	isUnknown := func(o LiveObject) bool { return !o.Compared && !o.Suspended }
	isDisturbed := func(r LiveRelease) bool { return !r.Adopted && (!r.Compared || len(r.Deletes) > 0) }
	return !s.IsPartial && len(s.Restarts) == 0 && !s.IsEmpty() &&
		!slices.ContainsFunc(s.Objects, isUnknown) && !slices.ContainsFunc(s.Releases, isDisturbed)
}

// IsEmpty reports whether the cluster has none of the environment's objects and releases.
func (s *Status) IsEmpty() bool {
	return !slices.ContainsFunc(s.Objects, func(o LiveObject) bool { return o.State != Missing }) &&
		!slices.ContainsFunc(s.Releases, func(r LiveRelease) bool { return r.Found })
}

// LiveKustomization is a Flux Kustomization in the cluster.
type LiveKustomization struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Ready     bool   `json:"ready"`
	Reason    string `json:"reason"`
	// Reconciling is set while Flux has no verdict, and Stalled when only a person can change the one that it has.
	Reconciling bool `json:"reconciling"`
	Stalled     bool `json:"-"`
	Exists      bool `json:"-"`
	Suspended   bool `json:"-"`
	HasApplied  bool `json:"-"`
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
	// Differences are the Changes again, with their values and who set them.
	Differences []Difference `json:"differences"`
	// Compared is false where the two lists could not be worked out.
	Compared  bool `json:"compared"`
	Suspended bool `json:"-"`
}

func (o LiveObject) String() string { return o.Kind + " " + path.Join(o.Namespace, o.Name) }

// LiveField is a field that only the cluster has, and the manager that set it.
type LiveField struct {
	Field   string `json:"field"`
	Manager string `json:"manager"`
	Value   string `json:"value"`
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
	// Found is set when the cluster has the release, or any of its objects.
	Found bool `json:"-"`
	// Stalled is set when waiting does not help: its HelmRelease is suspended, or has failed.
	Stalled bool `json:"-"`
}

// Leftover is a running object that was applied once, and that no app has. Inventory names what applied it.
type Leftover struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Inventory string `json:"inventory"`
}

// WriteStatusJSON writes a status for programs.
func WriteStatusJSON(w io.Writer, s *Status) error { return writeJSON(w, statusJSON(s)) }

type jsonStatus struct {
	Version int `json:"version"`
	Status
	Steps []jsonStep `json:"steps"`
	Next  jsonStep   `json:"next"`
}

func statusJSON(s *Status) jsonStatus {
	shown := *s
	shown.Restarts, shown.Losses = orEmpty(s.Restarts), orEmpty(s.Losses)
	shown.Releases = mapped(s.Releases, func(r LiveRelease) LiveRelease {
		r.Creates, r.Changes, r.Deletes = orEmpty(r.Creates), orEmpty(r.Changes), orEmpty(r.Deletes)
		r.Restarts, r.Hooks, r.Unready = orEmpty(r.Restarts), orEmpty(r.Hooks), orEmpty(r.Unready)
		return r
	})
	shown.Kustomizations, shown.Leftovers, shown.Findings = orEmpty(s.Kustomizations), orEmpty(s.Leftovers), orEmpty(s.Findings)
	shown.Objects = mapped(s.Objects, func(o LiveObject) LiveObject {
		o.Changes, o.LiveFields, o.Differences = orEmpty(o.Changes), orEmpty(o.LiveFields), orEmpty(o.Differences)
		return o
	})
	return jsonStatus{jsonVersion, shown, mapped(s.Steps, stepJSON), stepJSON(s.Next)}
}
