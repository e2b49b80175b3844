package api_test

import (
	"io"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
)

func TestAGuardIsFoundUnderAnyNameAndNoOtherFileIsKept(t *testing.T) {
	streamed := func(text string) filetree.Entry {
		return filetree.Lazy(0o644, func() ([]byte, error) {
			t.Error("a file that is no YAML was loaded whole")
			return nil, nil
		}, func(to io.Writer) error {
			_, err := io.WriteString(to, text)
			return err
		})
	}
	tree := filetree.New(map[string]filetree.Entry{
		"docs/manual.pdf": streamed(strings.Repeat("x", 2<<20)), "k8s/guard.conf": streamed(fluxapi.MovedTo + ": [clusters/prod]\n"),
	})
	if guards := fluxapi.Guards(tree); len(guards) != 1 || guards[0].File != "k8s/guard.conf" {
		t.Errorf("got %+v", guards)
	}
}
