package report

import (
	"reflect"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Filter is the last step before a result is shown or sent.
type Filter struct {
	// Mask, if set, is for all text that may quote the repository or a server.
	Mask func(string) string
	// Program is how the user runs agent2flux, if not by that name.
	Program runbook.Command
}

var ourCommand = regexp.MustCompile(
	`(flux )?\bagent2flux (scan|migrate|status|capture|finalize|check|refactor|completion)\b`)

// Text gives the commands within a text the program's name.
func (f Filter) Text(text string) string {
	if f.Program == nil {
		return text
	}
	return ourCommand.ReplaceAllString(text, f.Program.String()+" $2")
}

// Apply changes an outcome in place. It visits every field, so that a new one cannot go round it.
func Apply[T outcome.Proposal | outcome.Audit | outcome.Status](f Filter, result *T) {
	walk(reflect.ValueOf(result), f.visit)
}

func (f Filter) visit(v reflect.Value) (hasParts bool) {
	switch field := v.Interface().(type) {
	case change.Change, outcome.Delivery, outcome.Route, finding.Position:
		// These are paths and addresses. The diff hides Secrets line by line.
	case runbook.Command:
		if len(field) > 0 && field[0] == "agent2flux" && f.Program != nil {
			v.Set(reflect.ValueOf(slices.Concat(f.Program, field[1:])))
		}
	case runbook.Prose:
		v.Set(reflect.ValueOf(runbook.Say(f.Text(field.Format), field.Values...)))
	case string:
		if f.Mask != nil {
			field = f.Mask(field)
		}
		v.SetString(f.Text(field))
	default:
		return true
	}
	return false
}

// walk visits a value and, where visit says so, each part of it that can be set.
func walk(v reflect.Value, visit func(reflect.Value) bool) {
	if !visit(v) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			walk(v.Elem(), visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			walk(v.Index(i), visit)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				walk(field, visit)
			}
		}
	default:
	}
}
