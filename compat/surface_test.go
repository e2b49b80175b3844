// Package compat_test holds later releases to what programs were written against.
package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/cli"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const released = "testdata/released.txt"

// TestTheReleasedSurfaceIsKept passes when lines are added, and fails when one goes or changes.
// RELEASE=1 adds today's lines to the file, and never takes one out.
func TestTheReleasedSurfaceIsKept(t *testing.T) {
	current := slices.Concat(commandLines(cli.NewRoot(cli.System{})), exitLines(t), findingLines(), jsonLines(t), apiLines(t))
	text, err := os.ReadFile(released)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range promised {
		if !slices.Contains(current, line) {
			t.Errorf("this was released, and is now gone or changed: %s", line)
		}
	}
	if os.Getenv("RELEASE") == "" {
		return
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, current))))
	if err := os.WriteFile(released, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func commandLines(cmd *cobra.Command) []string {
	lines := []string{"command " + cmd.CommandPath()}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		name := fmt.Sprintf("flag %s --%s", cmd.CommandPath(), flag.Name)
		lines = append(lines, fmt.Sprintf("%s defaults to %q", name, flag.DefValue))
		if flag.Shorthand != "" {
			lines = append(lines, name+" is also -"+flag.Shorthand)
		}
		// Each choice has its own line, so that one can be added.
		for choice := range strings.SplitSeq(flag.Value.Type(), "|") {
			lines = append(lines, name+" takes "+choice)
		}
	})
	for _, child := range cmd.Commands() {
		lines = append(lines, commandLines(child)...)
	}
	return lines
}

func exitLines(t *testing.T) []string {
	var lines []string
	for meaning, args := range map[string][]string{
		"a sound migration":   {"migrate", "--dry-run", "../testdata/cases/ordering"},
		"a blocked migration": {"migrate", "--dry-run", "../testdata/cases/misspelt-config"},
		"a wrong call":        {"migrate", "--no-such-flag"},
	} {
		code := cli.Run(t.Context(), args, cli.System{Stdout: io.Discard, Stderr: io.Discard, Getenv: func(string) string { return "" }})
		lines = append(lines, fmt.Sprintf("exit %d after %s", code, meaning))
	}
	return lines
}

func findingLines() []string {
	var lines []string
	for _, rule := range finding.Rules() {
		lines = append(lines, fmt.Sprintf("finding %s", rule.Code))
		if rule.Allowable {
			lines = append(lines, fmt.Sprintf("finding %s can be allowed", rule.Code))
		}
		if rule.Severity != finding.Blocker {
			lines = append(lines, fmt.Sprintf("finding %s does not block", rule.Code))
		}
	}
	return lines
}

func jsonLines(t *testing.T) []string {
	var lines []string
	for name, write := range map[string]func(io.Writer) error{
		"report":       func(w io.Writer) error { return report.WriteJSON(w, filled[outcome.Proposal]()) },
		"report audit": func(w io.Writer) error { return report.WriteAuditJSON(w, filled[outcome.Audit]()) },
		"status":       func(w io.Writer) error { return report.WriteStatusJSON(w, filled[outcome.Status]()) },
		"scan":         func(w io.Writer) error { return report.WriteScanJSON(w, filled[outcome.Scan]()) },
		"quality":      func(w io.Writer) error { return report.WriteCodeQuality(w, *filled[finding.List]()) },
	} {
		var out bytes.Buffer
		if err := write(&out); err != nil {
			t.Fatal(err)
		}
		var document any
		if err := json.Unmarshal(out.Bytes(), &document); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, keyLines("json "+strings.Fields(name)[0], document)...)
	}
	return lines
}

func keyLines(path string, node any) []string {
	var lines []string
	switch node := node.(type) {
	case map[string]any:
		for key, child := range node {
			lines = append(lines, keyLines(path+"."+key, child)...)
		}
	case []any:
		for _, item := range node {
			lines = append(lines, keyLines(path+"[]", item)...)
		}
	default:
		lines = []string{fmt.Sprintf("%s is a %T", path, node)}
	}
	return lines
}

// filled returns a value with every exported field set, so that JSON omits none.
func filled[T any]() *T {
	result := new(T)
	fill(reflect.ValueOf(result).Elem(), 2)
	return result
}

func fill(v reflect.Value, pointers int) {
	switch kind := v.Kind(); {
	case !v.CanSet():
	case kind == reflect.String:
		v.SetString("x")
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Int:
		v.SetInt(1)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), pointers)
	case kind == reflect.Pointer && pointers > 0:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), pointers-1)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, pointers)
		}
	}
}
