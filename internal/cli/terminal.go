package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
)

// addColor gives a command --color.
func addColor(flags *pflag.FlagSet, when *string) {
	addChoice(flags, when, "color", "", "when to colour the text", "auto", "always", "never")
}

// style says how to write text to a stream. when is the value of --color.
func (s System) style(w io.Writer, when string) report.Style {
	mayColor := isTerminal(w) && s.Getenv("NO_COLOR") == "" && s.Getenv("TERM") != "dumb"
	style := report.Style{Color: when == "always" || when == "auto" && mayColor}
	if file, isFile := exact(w).(*os.File); isFile {
		style.Width, _, _ = term.GetSize(int(file.Fd())) // A pipe has none.
	}
	if style.Width <= 0 {
		style.Width, _ = strconv.Atoi(s.Getenv("COLUMNS")) // 0 when unset.
	}
	return style
}

// pager returns a function that shows text as Git shows a diff, or nil unless a person reads it on a terminal.
// A repository's core.pager is never run.
func (s System) pager(ctx context.Context) func(text string) error {
	if !isTerminal(s.Stdout) || !s.canAsk() || s.Getenv("TERM") == "dumb" {
		return nil
	}
	chosen := cmp.Or(s.Getenv("GIT_PAGER"), s.Getenv("PAGER"), "less")
	program, _, _ := strings.Cut(chosen, " ")
	_, missing := exec.LookPath(program)
	shell, noShell := exec.LookPath("sh")
	if missing != nil || noShell != nil {
		return nil
	}
	return func(text string) error {
		// Ctrl-C is for the pager, and must not kill it while it has the terminal.
		pager := exec.CommandContext(context.WithoutCancel(ctx), shell, "-c", chosen)
		pager.Env = append(os.Environ(), "LESS="+cmp.Or(s.Getenv("LESS"), "FRXK"))
		pager.Stdin = strings.NewReader(secret.Credentials(text, s.tokens()...))
		pager.Stdout, pager.Stderr = exact(s.Stdout), exact(s.Stderr)
		if err := pager.Start(); err != nil {
			return fmt.Errorf("cannot start the pager: %w; set PAGER=cat", err)
		}
		_ = pager.Wait() // How the reader leaves it is no failure.
		return nil
	}
}
