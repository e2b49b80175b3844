package build

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Kinds of Error that callers tell apart.
var (
	// ErrOffline is no fault: the build needs something that only the cluster can reach.
	ErrOffline    = errors.New("cannot be built offline")
	ErrMissing    = errors.New("a path is missing")
	ErrLimit      = yamledit.ErrLimit
	ErrHelmCharts = errors.New("kustomize is to render a chart")
)

// LimitFix is for an ErrLimit.
const LimitFix = "split or simplify it; docs/reference/limits.md lists the limits"

// UnreadableFix names what is valid YAML, and still stops kustomize or Flux.
const UnreadableFix = "look for a repeated key, a key that is not a string, an annotation whose key is a number, " +
	"an empty list item, or text of several lines that starts with a tab"

// Error says why a build failed. Its File is empty when no file is to blame.
type Error struct {
	finding.Position
	Reason string
	// Fix is set where the cure is known.
	Fix  string
	kind error
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Reason
	}
	return e.String() + ": " + e.Reason
}

func (e *Error) Unwrap() error { return e.kind }

func errorIn(file string, err error) *Error {
	if syntax, ok := errors.AsType[*yamledit.Error](err); ok {
		return &Error{
			Position: finding.Position{File: file, Line: syntax.Line}, Reason: syntax.Reason, kind: syntax.Unwrap(),
		}
	}
	if errors.Is(err, filetree.ErrTooLarge) {
		reason := fmt.Sprintf("it is larger than %d MiB", filetree.MaxFileSize>>20)
		return &Error{Position: finding.Position{File: file, Line: 1}, Reason: reason, kind: ErrLimit}
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	message := filepath.ToSlash(err.Error()) // kustomize joins paths with the system's separator.
	return &Error{
		Position: finding.Position{File: file}, Reason: secret.WithoutDumps(strings.ReplaceAll(message, mount+"/", "")),
	}
}

// wayToBase is how kustomize tells of each folder that it went through, down to the one that failed.
var wayToBase = regexp.MustCompile(`^.*(?:recursed accumulation of|couldn't make target for) path '([^']*)': `)

// inBase puts a failure at the kustomization that it is in, and leaves only its cause.
func inBase(tree *filetree.Tree, failure *Error) *Error {
	way := wayToBase.FindStringSubmatch(failure.Reason)
	if way == nil || failure.File != "" {
		return failure
	}
	listing, isListed := KustomizationIn(tree, way[1])
	if !isListed {
		return failure
	}
	return &Error{
		Position: finding.Position{File: listing, Line: 1}, Reason: failure.Reason[len(way[0]):], kind: failure.kind,
	}
}
