package cli

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnInterruptionDoesNotWaitForWorkThatIgnoresIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		stuck := make(chan error)
		defer close(stuck)
		start := time.Now()
		code := Run(ctx, []string{"migrate"}, System{Stdout: io.Discard, Stderr: io.Discard, Getenv: func(name string) string {
			if name != "GITLAB_TOKEN" && name != "CI_JOB_TOKEN" { // Those are read before the command starts.
				interrupt()
				<-stuck
			}
			return ""
		}})
		if took := time.Since(start); code != exitFailure || took >= time.Second {
			t.Errorf("exit code %d after %s of simulated time", code, took)
		}
	})
}
