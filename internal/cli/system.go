package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

// System is the process that a command runs in.
type System struct {
	Stdout, Stderr io.Writer
	Getenv         func(string) string

	// args are the command line, for the commands that are printed.
	args []string
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (s System) color(w io.Writer) bool {
	return isTerminal(w) && s.Getenv("NO_COLOR") == "" && s.Getenv("TERM") != "dumb"
}
