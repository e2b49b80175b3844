package report

import (
	"reflect"
	"regexp"
	"slices"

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

var ourCommand = regexp.MustCompile(`(flux )?\bagent2flux (scan|migrate|status|capture|finalize|check|refactor|completion)\b`)

// Text gives the commands within a text the program's name.
func (f Filter) Text(text string) string {
	if f.Program == nil {
		return text
	}
	return ourCommand.ReplaceAllString(text, f.Program.String()+" $2")
}

// Apply changes a *Report or a *Status in place. It visits every field, so that a new one cannot go round it.
func Apply[T Report | Status](f Filter, result *T) { f.visit(reflect.ValueOf(result)) }

func (f Filter) visit(v reflect.Value) {
	switch field := v.Interface().(type) {
	case change.Change, Delivery, finding.Position:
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
		f.visitParts(v)
	}
}

func (f Filter) visitParts(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			f.visit(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			f.visit(v.Index(i))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				f.visit(field)
			}
		}
	default:
	}
}
