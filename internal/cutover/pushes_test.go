package cutover

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

func TestWhyAPushIsNotPassedOn(t *testing.T) {
	t.Parallel()
	const atRoot, underPath = "https://gitlab.example.com", "https://gitlab.example.com/git"
	for _, test := range []struct{ gitLab, spec, want string }{
		{atRoot, "url: 'https://gitlab.example.com/iac/fleet.git', secretRef: {name: a}", ""},
		{atRoot, "url: 'ssh://git@gitlab.example.com:2222/iac/fleet', secretRef: {name: a}", ""},
		{atRoot, "url: 'ssh://git@ssh.example.com/iac/fleet'", "its URL has the host ssh.example.com"},
		{atRoot, "url: 'https://gitlab.example.com/IAC/fleet.git'", "does not spell"},
		{atRoot, "url: 'https://gitlab.example.com/shop/web.git', secretRef: {name: a}", "this is shop/web"},
		{atRoot, "url: 'https://gitlab.example.com/shop/public.git'", ""},
		{underPath, "url: 'https://gitlab.example.com/git/iac/fleet.git'", "under a URL path"},
		{underPath, "url: 'ssh://git@gitlab.example.com/iac/fleet.git'", ""},
	} {
		source := kubetest.Object(t, "{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: a}, spec: {"+test.spec+"}}")
		got := whyNotPassedOn(workspace.Project{Path: "iac/fleet", GitLabURL: test.gitLab}, source)
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%s on %s: got %q, want %q", test.spec, test.gitLab, got, test.want)
		}
	}
}
