package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Built counts the Kustomizations below the roots. A root counts only where it has none.
type Built struct {
	Built int `json:"built"`
	Total int `json:"total"`
}

// Count adds those of one cluster, the root first.
func (b *Built) Count(kustomizations []*build.Kustomization) {
	for _, ks := range kustomizations[min(1, len(kustomizations)-1):] {
		b.Total++
		if ks.Err == nil {
			b.Built++
		}
	}
}

// Review is what a change does to the clusters of one root.
type Review struct {
	Environment string     `json:"environment"`
	Objects     []Reviewed `json:"objects"`
	// NotCovered names what could not be compared, a sentence each.
	NotCovered []string `json:"notCovered"`
}

// Action is what a change does to an object.
type Action string

// An object is Recreated if it moves unprotected, and Abandoned if it leaves Git and nothing prunes it.
const (
	Created   Action = "create"
	Changed   Action = "change"
	Deleted   Action = "delete"
	Recreated Action = "recreate"
	Abandoned Action = "abandon"
)

// Reviewed is one object that a change reaches.
type Reviewed struct {
	Action    Action `json:"action"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Cluster is the kubeConfig that it is applied with, if any.
	Cluster       string        `json:"cluster"`
	Kustomization string        `json:"kustomization"`
	Restarts      bool          `json:"restarts"`
	Fields        []FieldChange `json:"fields"`
}

// FieldChange has each value as JSON, or "" where it is absent or hidden.
type FieldChange struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func (v Review) forJSON() Review {
	v.NotCovered = orEmpty(v.NotCovered)
	v.Objects = mapped(v.Objects, func(o Reviewed) Reviewed {
		o.Fields = orEmpty(o.Fields)
		return o
	})
	return v
}

// Counts reads "1 to create, 2 to change, 1 workload to restart".
func (v Review) Counts() string {
	counts, restarts := map[Action]int{}, 0
	for _, o := range v.Objects {
		counts[o.Action]++
		if o.Restarts {
			restarts++
		}
	}
	var parts []string
	for _, action := range []Action{Created, Changed, Deleted, Recreated, Abandoned} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	if restarts > 0 {
		parts = append(parts, words.Count(restarts, "workload")+" to restart")
	}
	return cmp.Or(strings.Join(parts, ", "), "no object changes")
}

func (o Reviewed) text() string {
	const mostFields = 20
	line := fmt.Sprintf("%-8s  %s %s", o.Action, o.Kind, path.Join(o.Namespace, o.Name))
	if o.Cluster != "" {
		line += " in " + o.Cluster
	}
	if o.Restarts {
		line += " (restarts)"
	}
	lines := []string{words.Plain(line)}
	shown, more := head(o.Fields, mostFields)
	for _, f := range shown {
		if f.Before+f.After != "" {
			f.Field += ": " + cmp.Or(f.Before, "…") + " → " + cmp.Or(f.After, "…")
		}
		lines = append(lines, "            "+words.Plain(f.Field))
	}
	return strings.Join(appendMore(lines, more), "\n")
}

func (v Review) text(p palette) string {
	lines := append([]string{p.paint(bold, "In "+words.Plain(v.Environment)) + ": " + v.Counts()}, mapped(v.Objects, Reviewed.text)...)
	return strings.Join(appendList(lines, "Not covered:", v.NotCovered), "\n")
}

// checkVerdict is the outcome of a command that only looks, and whether that deserves a tick.
func (r *Report) checkVerdict() (text string, isGood bool) {
	text = "Found no blocker."
	if blockers := r.Findings.Count(finding.Blocker); blockers > 0 {
		text = "Found " + words.Count(blockers, "blocker") + "."
	} else if r.Failed() {
		text = "Found " + words.Count(r.Findings.Count(finding.Warning), "warning") + "."
	}
	switch b := r.Built; {
	case b == nil:
		return text, !r.Failed()
	case b.Built == 0 && !r.Failed():
		return "Built none of " + words.Count(b.Total, "Kustomization") + ", so next to nothing was checked.", false
	default:
		return fmt.Sprintf("%s Built %d of %s.", text, b.Built, words.Count(b.Total, "Kustomization")), !r.Failed()
	}
}
