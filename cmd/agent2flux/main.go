// Command agent2flux moves a repository from the GitLab agent's removed GitOps feature to Flux.
package main

import (
	"context"
	"io"
	"log"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"gitlab.com/agent2flux/agent2flux/internal/base/budget"
	"gitlab.com/agent2flux/agent2flux/internal/cli"
)

func main() {
	log.SetOutput(io.Discard) // Helm logs warnings that quote values.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(60) // On a large repository this takes a fifth less memory, for a little more time.
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// The first signal lets a write clean up after itself, and a second ends the process at once.
	context.AfterFunc(ctx, stop)
	// A closed pipe then fails the write, and no longer ends the process before its temporary clone is removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	system := cli.System{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Program: os.Args[0]}
	// kustomize writes its warnings straight to os.Stderr, and names no file in them. Ours go through system.
	os.Stderr = nil
	os.Exit(cli.Run(budget.WithTotal(ctx, mostMemory()), os.Args[1:], system))
}

// mostMemory is GOMEMLIMIT, or else enough for about 80,000 manifests.
func mostMemory() uint64 {
	if given := debug.SetMemoryLimit(-1); given != math.MaxInt64 {
		return uint64(given) //nolint:gosec // A limit is never negative.
	}
	return 2 << 30
}
