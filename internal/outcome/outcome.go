// Package outcome holds what a command has worked out: a Proposal, an Audit, a Status or a Scan.
// Any string in one may hold text from the repository, which package report escapes.
package outcome

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Common is what every outcome has.
type Common struct {
	// Commit is the commit that was read. It is empty for a plain folder.
	Commit string
	// Findings are always as they are shown. Allowed are the blockers that count as warnings among them.
	Findings finding.List
	Allowed  []finding.Code
}

// Add adds findings.
func (c *Common) Add(findings ...finding.Finding) {
	c.Findings = slices.Concat(c.Findings, findings).Settle(c.Allowed)
}

// Environment is one cluster.
type Environment struct {
	Name string `json:"name"`
	// Path is the folder that Flux's root Kustomization reads.
	Path string `json:"path"`
	// Root says why check takes it for a cluster.
	Root    string   `json:"root,omitempty"`
	Agents  []string `json:"agents"`
	Objects int      `json:"objects"`
	Apps    []App    `json:"apps"`
	// Unreached counts the apps that a review leaves out, since the change cannot reach them.
	Unreached int `json:"unreached,omitempty"`
}

// App is one Flux Kustomization.
type App struct {
	Name      string   `json:"name"`
	Path      string   `json:"path"`
	Objects   int      `json:"objects"`
	DependsOn []string `json:"dependsOn"`
	Prune     bool     `json:"prune"`
	Suspended bool     `json:"suspended"`
}

// NewEnvironment describes what is built of a cluster.
func NewEnvironment(name, dir string, built build.Cluster) Environment {
	env := Environment{Name: name, Path: dir}
	for _, ks := range lists.Reject(built.Apps, (*build.Kustomization).IsSkipped) {
		env.AddApp(App{
			Name: ks.Name(), Path: ks.Dir(), Objects: len(ks.Objects), Prune: ks.Spec.Prune, Suspended: ks.Spec.Suspend,
			DependsOn: lists.Map(ks.DependsOn(), func(id manifest.ID) string { return id.Name }),
		})
	}
	env.Unreached = len(built.Apps) - len(env.Apps)
	return env
}

// AddApp adds an app, and counts its objects.
func (e *Environment) AddApp(app App) {
	e.Apps = append(e.Apps, app)
	e.Objects += app.Objects
}
