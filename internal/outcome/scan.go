package outcome

// Scan is what is left of the agent's GitOps in a group.
type Scan struct {
	Group     string        `json:"group"`
	Projects  int           `json:"projects"`
	Agents    []LegacyAgent `json:"agents"`
	Pipelines []DeployJobs  `json:"pipelines"`
	Unknown   []Unknown     `json:"unknown"`
}

// DeployJobs are those of one project that deploy with kubectl or Helm, and kubectl's contexts that they name.
type DeployJobs struct {
	Project  string   `json:"project"`
	Archived bool     `json:"archived"`
	Jobs     []string `json:"jobs"`
	Contexts []string `json:"contexts"`
}

// LegacyAgent is an agent whose config has a gitops section.
type LegacyAgent struct {
	Project   string           `json:"project"`
	Archived  bool             `json:"archived"`
	Name      string           `json:"name"`
	Config    string           `json:"config"`
	Manifests []AgentManifests `json:"manifests"`
	Charts    []AgentChart     `json:"charts"`
	// Reads lists the projects that its manifests, charts and values come from.
	Reads []string `json:"reads"`
}

// AgentManifests is one item of gitops.manifest_projects.
type AgentManifests struct {
	Project   string   `json:"project"`
	Ref       string   `json:"ref"`
	Namespace string   `json:"namespace"`
	Globs     []string `json:"globs"`
}

// AgentChart is one item of gitops.charts.
type AgentChart struct {
	Project   string `json:"project"`
	Ref       string `json:"ref"`
	Namespace string `json:"namespace"`
	Release   string `json:"release"`
	Path      string `json:"path"`
}

// Unknown is a project, or a File in it, that could not be read or understood.
type Unknown struct {
	Project string `json:"project"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Reason  string `json:"reason"`
}
