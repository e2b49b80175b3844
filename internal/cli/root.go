// Package cli is the command line: flags in, a report and an exit code out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/base/budget"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

// Exit codes.
const (
	exitDone      = 0
	exitAttention = 1
	exitFailure   = 2
)

// errAttention ends a command whose report has already said what is wrong.
var errAttention = errors.New("the report needs attention")

// version is set by the linker in release builds.
var version string

// Run executes a command line and returns its exit code.
func Run(ctx context.Context, args []string, system System) int {
	system = system.masked()
	system.args = args
	root := NewRoot(system)
	root.SetArgs(args)
	err := interruptible(ctx, 2*cleanUpTime, func() error { return root.ExecuteContext(ctx) })
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errAttention):
		return exitAttention
	case errors.Is(context.Cause(ctx), budget.ErrTotal):
		err = context.Cause(ctx)
	case ctx.Err() != nil:
		err = errors.New("interrupted; run the command again to resume")
	}
	prefix := "✗ "
	message := strings.TrimSpace(report.Filter{Program: system.name()}.Text(err.Error()))
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintln(system.Stderr, prefix+words.Plain(strings.ReplaceAll(line, "\t", "  ")))
		prefix = "  "
	}
	return exitFailure
}

// NewRoot returns the command tree.
func NewRoot(system System) *cobra.Command {
	root := &cobra.Command{
		Use:   "agent2flux",
		Short: "Move a repository from the GitLab agent's removed GitOps to Flux",
		Long: `agent2flux moves a repository from the GitLab agent's removed GitOps to Flux.

Flux applies the same objects that the agent did, nothing is deleted or
restarted, and the merge can be reverted.`,
		Example: `  agent2flux migrate --dry-run   # preview, in a checkout
  agent2flux migrate             # open the merge request`,
		Version:           buildVersion(),
		Args:              noSuchCommand,
		RunE:              showHelp,
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.SetOut(system.Stdout)
	root.SetErr(system.Stderr)
	root.SetFlagErrorFunc(aboutFlag)
	root.AddCommand(newScan(system), newMigrate(system), newStatus(system), newCapture(system), newFinalize(system),
		newConnect(system), newCheck(system), newRefactor(system), newExplain(system))
	root.SetHelpCommand(newHelp())
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		_, err := io.WriteString(cmd.OutOrStderr(), Usage(cmd))
		return err
	})
	addCompletions(root)
	if name := system.name(); name != nil {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: name.String()}
		root.InitDefaultCompletionCmd()
		renameInHelp(root, report.Filter{Program: name})
	}
	return root
}

func renameInHelp(cmd *cobra.Command, f report.Filter) {
	cmd.Long, cmd.Example = f.Text(cmd.Long), f.Text(cmd.Example)
	for _, sub := range cmd.Commands() {
		renameInHelp(sub, f)
	}
}

// cleanUpTime is how long interrupted work gets to undo a write. Twice that is still under a second.
const cleanUpTime = 400 * time.Millisecond

// interruptible stops waiting for work that does not heed an interruption, as a parser or kustomize does not.
func interruptible(ctx context.Context, grace time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		return ctx.Err()
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
