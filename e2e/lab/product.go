package lab

import (
	"encoding/json"
	"path"
	"slices"
	"testing"
)

// Report is the JSON output of any agent2flux command. It is spelt out here so that a renamed field fails the tests.
type Report struct {
	Findings []struct{ Code, Severity, Message, File, Fix string }
	Runbook  []struct {
		Heading string
		Steps   []Step
	}
	Delivery  struct{ Branch string }
	First     struct{ Delivery struct{ Branch string } }
	NextSteps []Step
	Doubts    []string
	HandOver  struct {
		Objects      int
		Kept, Erased []string
		Done         bool
	}

	Pushes []struct {
		Source  string
		Reaches bool
	}
	Phase    string
	Steps    []Step
	Next     Step
	Restarts []struct {
		At                string
		Fields, Workloads []string
	}

	Planned        bool
	Kustomizations []struct {
		Name, Reason string
		Ready        bool
	}
	Objects   []Object
	Leftovers []struct{ Kind, Namespace, Name, Inventory string }
	Releases  []Release

	Reviews []struct {
		Objects []struct {
			Action, Kind, Namespace, Name string
			Restarts                      bool
		}
	}

	t *testing.T
}

// Step is one thing to do.
type Step struct{ Commands [][]string }

// Release is what status says of a Helm release that is to be adopted.
type Release struct {
	Namespace, Name           string
	Exists, Adopted, Compared bool

	Creates, Changes, Deletes, Restarts, Hooks, Unready []string
}

// Object is what status says of one object.
type Object struct {
	Kind, Namespace, Name, State string
	Changes                      []string
	LiveFields                   []struct{ Field, Manager string }
}

func (o Object) String() string { return o.Kind + " " + path.Join(o.Namespace, o.Name) }

// Report runs an agent2flux command with -o json. It must end with this exit code.
func (l *Lab) Report(code int, command ...string) Report {
	l.t.Helper()
	report := Report{t: l.t}
	result := l.Try(slices.Concat(command, []string{"-o", "json"})...)
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		l.t.Fatalf("%q: %v, after %s", command, err, result)
	}
	if result.Code != code {
		l.t.Fatalf("%q: wanted exit code %d, got %d\n%s%+v", command, code, result.Code, result.Stderr, report.Findings)
	}
	return report
}

// Ask runs an agent2flux command with -o json, whether or not it is blocked.
func (l *Lab) Ask(command ...string) Report {
	l.t.Helper()
	report, result := Report{t: l.t}, l.Try(slices.Concat(command, []string{"-o", "json"})...)
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		l.t.Fatalf("%q: %v, after %s", command, err, result)
	}
	return report
}

// LastCommand returns the command that the output ends with, or nil.
func (r Report) LastCommand() []string {
	commands := r.Next.Commands
	for _, step := range r.NextSteps {
		commands = append(commands, step.Commands...)
	}
	if len(commands) == 0 {
		return nil
	}
	return slices.Clone(commands[len(commands)-1])
}

// Status runs a status command with -o json, whether or not it finds something that needs attention.
func (l *Lab) Status(command ...string) Report {
	l.t.Helper()
	report := l.Ask(command...)
	if report.Phase == "" {
		l.t.Fatalf("%q is blocked: %+v", command, report.Findings)
	}
	return report
}

// Command returns the first command of the runbook that has all these words.
func (r Report) Command(words ...string) []string {
	r.t.Helper()
	return r.Commands(words...)[0]
}

// Commands returns each command of the runbook that has all these words. There must be one.
func (r Report) Commands(words ...string) [][]string {
	r.t.Helper()
	var found [][]string
	for _, section := range r.Runbook {
		for _, step := range section.Steps {
			for _, command := range step.Commands {
				if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(command, word) }) {
					found = append(found, slices.Clone(command))
				}
			}
		}
	}
	if len(found) == 0 {
		r.t.Fatalf("no command has the words %q in the runbook %v", words, r.Runbook)
	}
	return found
}

// Codes returns the distinct codes of the findings of one severity, sorted.
func (r Report) Codes(severity string) []string {
	var codes []string
	for _, found := range r.Findings {
		if found.Severity == severity {
			codes = append(codes, found.Code)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// States counts the objects in each state.
func (r Report) States() map[string]int {
	states := map[string]int{}
	for _, object := range r.Objects {
		states[object.State]++
	}
	return states
}

// Changes lists what Flux would change, as "Kind namespace/name field", sorted.
func (r Report) Changes() []string {
	var changes []string
	for _, object := range r.Objects {
		for _, field := range object.Changes {
			changes = append(changes, object.String()+" "+field)
		}
	}
	slices.Sort(changes)
	return changes
}

// LiveFields lists the fields that Git lacks, as "Kind namespace/name field by manager", sorted.
func (r Report) LiveFields() []string {
	var fields []string
	for _, object := range r.Objects {
		for _, live := range object.LiveFields {
			fields = append(fields, object.String()+" "+live.Field+" by "+live.Manager)
		}
	}
	slices.Sort(fields)
	return fields
}
