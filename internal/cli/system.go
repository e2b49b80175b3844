package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/term"

	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
)

// System is the process that a command runs in.
type System struct {
	Stdout, Stderr io.Writer
	// Stdin may be nil. It is read only to ask a question on a terminal.
	Stdin  *os.File
	Getenv func(string) string

	// Program is the path by which it was started. It may be empty.
	Program string

	// args are the command line, for the commands that are printed.
	args []string
}

// name is what the user types. Flux runs the plugin flux-agent2flux as a command of its own.
func (s System) name() runbook.Command {
	if strings.TrimSuffix(filepath.Base(s.Program), ".exe") == "flux-agent2flux" {
		return runbook.Command{"flux", "agent2flux"}
	}
	return nil
}

// maskedStream is what every command writes to, so that no credential can leave. A write is never less than a line.
type maskedStream struct {
	raw    io.Writer
	tokens []string
}

func (m maskedStream) Write(text []byte) (int, error) {
	_, err := io.WriteString(m.raw, secret.Credentials(string(text), m.tokens...))
	if errors.Is(err, syscall.EPIPE) {
		err = nil // The reader, such as head, has seen enough.
	}
	return len(text), err
}

func (s System) tokens() []string {
	return []string{strings.TrimSpace(s.Getenv("GITLAB_TOKEN")), s.Getenv("CI_JOB_TOKEN")}
}

func (s System) masked() System {
	tokens := s.tokens()
	s.Stdout, s.Stderr = maskedStream{s.Stdout, tokens}, maskedStream{s.Stderr, tokens}
	return s
}

// exact returns the stream for a patch or for objects, which must not be altered.
func exact(w io.Writer) io.Writer {
	if masked, ok := w.(maskedStream); ok {
		return masked.raw
	}
	return w
}

func isTerminal(w io.Writer) bool {
	file, ok := exact(w).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// canAsk reports whether a person is there to answer a question.
func (s System) canAsk() bool {
	return s.Stdin != nil && term.IsTerminal(int(s.Stdin.Fd())) && isTerminal(s.Stderr)
}

// confirm asks a question. Anything but yes is no.
func (s System) confirm(question string) bool {
	fmt.Fprint(s.Stderr, question+" [y/N] ")
	answer, _ := bufio.NewReader(s.Stdin).ReadString('\n') // A closed terminal says no.
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}
