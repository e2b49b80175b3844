package workspace

import (
	"context"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/secret"
)

// redact masks the credentials that this run knows, in case a server or a library quotes them.
func (w *Workspace) redact(text string) string {
	return secret.Credentials(text, w.opts.token(), w.origin.Secret())
}

// Progress tells the user of a step.
func (w *Workspace) Progress(format string, args ...any) {
	w.opts.Progress(w.redact(fmt.Sprintf(format, args...)))
}

// Explain returns err as the user should see it: without credentials, and as an interruption if it is one.
func (w *Workspace) Explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil: // Whatever fix err names is beside the point.
		return fmt.Errorf("stopped: %w; run the command again to resume", ctx.Err())
	}
	return redacted{w.redact(err.Error()), err}
}

type redacted struct {
	message string
	cause   error
}

func (r redacted) Error() string { return r.message }
func (r redacted) Unwrap() error { return r.cause }
