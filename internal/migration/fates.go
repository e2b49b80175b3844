package migration

import (
	"cmp"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// fates says what became of each of Argo CD's Applications. A blocker from any step counts against the one that it is about.
func fates(applications []origin.Application, r *report.Report) []report.Application {
	blockers := map[*origin.Application]finding.Code{}
	for _, found := range r.Findings {
		if found.Severity != finding.Blocker {
			continue
		}
		for _, a := range origin.Blame(applications, found) {
			blockers[a] = cmp.Or(blockers[a], found.Code)
		}
	}
	var rows []report.Application
	for i, a := range applications {
		id := a.ID()
		row := report.Application{Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Fate: report.Migrated, Why: a.Why, Position: a.Position}
		row.Label = a.NameAmong(applications)
		switch code := blockers[&applications[i]]; {
		case code != "":
			row.Fate, row.Why = report.Blocked, "by "+string(code)
		case a.AwaitsParent && r.Failed():
			row.Fate = report.Blocked
		case a.Stays:
			row.Fate = report.SetAside
		}
		rows = append(rows, row)
	}
	return rows
}
