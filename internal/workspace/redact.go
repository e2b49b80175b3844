package workspace

import (
	"context"
	"fmt"
	"strings"
)

// redact masks the credentials that this run knows, in case a server or a library quotes them.
func (w *Workspace) redact(text string) string {
	// Anything shorter is no token, and masking it would garble the message.
	const shortest = 6
	for _, secret := range []string{w.opts.token(), w.origin.Secret()} {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "[masked]")
		}
	}
	return text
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
