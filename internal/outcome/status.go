package outcome

import (
	"path"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Status is how a cluster compares with Git.
type Status struct {
	Common
	Environment, Context string
	// Planned is set before the merge, when the comparison is with the migration's result.
	Planned        bool
	Phase          Phase
	Kustomizations []LiveKustomization
	Objects        []LiveObject
	Releases       []LiveRelease
	Leftovers      []Leftover
	Restarts       []Restart
	Losses         []Loss
	// Pushes are there for a cluster with Flux and a GitLab agent.
	Pushes []Push
	// IsEmpty is set when the cluster is known to have none of the environment's objects and releases.
	IsEmpty bool
	// IsUndisturbed is set when everything was compared, and adoption deletes and restarts none of it.
	IsUndisturbed bool
	// Steps are for a person to take, beside Next.
	Steps []runbook.Step
	Next  runbook.Step
}

// Push says whether the agent tells Flux at once of a push to one of its sources.
type Push struct {
	Source  string `json:"source"`
	Reaches bool   `json:"reaches"`
	// Why is a clause, for one that does not.
	Why string `json:"why,omitempty"`
}

// Loss is something that adoption costs, and that the user has not accepted.
type Loss struct {
	Clause string
	// Selector accepts it.
	Selector string
	// IsRestart is set for the restart of a workload that is no chart's, which Restarted tells more of.
	IsRestart bool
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

// Restarted returns the workloads that adoption restarts. Of a chart's, only the name is known.
func (s *Status) Restarted() []LiveObject {
	var workloads []LiveObject
	for _, restart := range s.Restarts {
		for _, label := range restart.Workloads {
			object, isListed := lists.Find(s.Objects, func(o LiveObject) bool { return o.Label() == label })
			if !isListed {
				object.Kind, object.Name, _ = strings.Cut(label, " ")
			}
			if restart.At == AtAdoption {
				workloads = append(workloads, object)
			}
		}
	}
	return workloads
}

// Rejections tell of the objects that the cluster refuses.
func (s *Status) Rejections() finding.List {
	return lists.Filter(s.Findings, func(f finding.Finding) bool { return f.Code == finding.DryRunFailed })
}

// LiveKustomization is a Flux Kustomization in the cluster.
type LiveKustomization struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Ready     bool   `json:"ready"`
	Reason    string `json:"reason"`
	// Reconciling is set while Flux has no verdict.
	Reconciling bool `json:"reconciling"`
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
	Compared bool `json:"compared"`
}

// Label reads "Deployment shop/web".
func (o LiveObject) Label() string { return o.Kind + " " + path.Join(o.Namespace, o.Name) }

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
}

// Leftover is a running object that was applied once, and that no app has. Inventory names what applied it.
type Leftover struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Inventory string `json:"inventory"`
}
