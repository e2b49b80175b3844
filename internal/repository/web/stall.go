package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// watchedTransport ends a response whose body stops coming. A large one may take any time, as long as it flows.
type watchedTransport struct {
	patience time.Duration
	next     http.RoundTripper
}

func (t watchedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	response, err := t.next.RoundTrip(request.WithContext(ctx))
	if err != nil {
		cancel()
		return nil, err
	}
	response.Body = &watchedBody{response.Body, t.patience, cancel}
	return response, nil
}

type watchedBody struct {
	io.ReadCloser
	patience time.Duration
	cancel   func()
}

func (b *watchedBody) Read(into []byte) (int, error) {
	timer := time.AfterFunc(b.patience, b.cancel)
	n, err := b.ReadCloser.Read(into)
	if !timer.Stop() {
		err = fmt.Errorf("the server's answer stalled for %s", b.patience)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}
