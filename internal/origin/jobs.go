package origin

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Variable is a value for one of a pipeline's variables.
type Variable struct {
	Name, Value string
	// Scope, if set, limits it to the job or the GitLab environment of that name.
	Scope string
}

// ParseVariable reads NAME=VALUE or NAME@SCOPE=VALUE.
func ParseVariable(text string) (Variable, error) {
	key, value, hasValue := strings.Cut(text, "=")
	name, scope, _ := strings.Cut(key, "@")
	switch {
	case !hasValue || name == "":
		return Variable{}, errors.New("--var takes NAME=VALUE, or NAME@JOB=VALUE")
	case secret.SuggestsCredential(name):
		return Variable{}, fmt.Errorf("--var %s is refused: its value would be committed, and it is named like a "+
			"credential. If it is none, give it a value in the pipeline's variables", name)
	default:
		return Variable{name, value, scope}, nil
	}
}

func (v Variable) String() string {
	return strings.TrimSuffix(v.Name+"@"+v.Scope, "@") + "=" + v.Value
}

// Variables say where the values come from that a pipeline's files lack. The first that has one counts.
type Variables struct {
	Given    []Variable
	Clusters []runbook.NamedCluster
	// Recorded are those that an earlier run has used.
	Recorded []Variable
}

// Setting is a field that a job writes with each deploy, through a marked line in Git.
type Setting struct {
	Mark string
	// Path is in the Object or, if that is not set, in the values of the Release.
	Object  manifest.ID
	Release helm.Key
	Path    []string
	// Value is today's. It is empty for a field that is not there yet.
	Value string
}

// MarkComment starts the comment at the end of a line that a job writes.
const MarkComment = "# set by CI: "

var markedLine = regexp.MustCompile(`(?m)^( *(?:- )*(?:\S*: )?).* (` + MarkComment + `(\S+)\r?)$`)

// HasMarks reports whether a job writes a line of a file.
func HasMarks(text []byte) bool {
	return bytes.Contains(text, []byte(MarkComment)) && markedLine.Match(text)
}

// SetMarks gives each marked line of a file another value, as the jobs do.
func SetMarks(text []byte, valueOf func(mark string) string) []byte {
	return markedLine.ReplaceAllFunc(text, func(line []byte) []byte {
		parts := markedLine.FindSubmatch(line)
		return fmt.Appendf(nil, "%s'%s' %s", parts[1], valueOf(string(parts[3])), parts[2])
	})
}
