package migration_test

import (
	"cmp"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestTheBootstrapFitsTheProject(t *testing.T) {
	t.Parallel()
	const ours = "gitlab --hostname=git.example.com --owner=iac/team --repository=k8s --branch=main --path=clusters/prod"
	const azure = "git --url=ssh://git@ssh.dev.azure.com/v3/acme/ops/k8s --private-key-file=KEY_FILE --branch=main --path=clusters/prod"
	const images = " --components-extra=image-reflector-controller,image-automation-controller"
	image := func(kind string) []manifest.Object {
		return kubetest.Objects(t, Object("image.toolkit.fluxcd.io/v1", kind, "a"))
	}
	for name, test := range map[string]struct {
		url, path, version string
		objects            []manifest.Object
		server             workspace.Bootstrap
		want               string
	}{
		"plain":            {want: ours + " --deploy-token-auth"},
		"a minor version":  {version: "2.6", want: ours + " --deploy-token-auth"},
		"a whole one":      {version: "2.6.4", want: ours + " --deploy-token-auth --version=v2.6.4"},
		"an image policy":  {objects: image("ImagePolicy"), want: ours + " --deploy-token-auth" + images},
		"image automation": {objects: image("ImageUpdateAutomation"), want: ours + " --read-write-key" + images},
		"push rules and a CA": {
			server: workspace.Bootstrap{CAFile: "ca.pem", Bootstrap: gitlab.Bootstrap{AuthorName: "Bot", AuthorEmail: "bot@example.com", SignsOff: true}},
			want: ours + " --deploy-token-auth --ca-file=ca.pem --author-name=Bot --author-email=bot@example.com" +
				" --commit-message-appendix=Signed-off-by: Bot <bot@example.com>",
		},
		"GitHub": {url: "https://github.com", want: "github --owner=iac/team --repository=k8s --branch=main --path=clusters/prod"},
		"GitHub Enterprise": {
			url:  "https://github.example.com",
			want: "github --hostname=github.example.com --owner=iac/team --repository=k8s --branch=main --path=clusters/prod",
		},
		"Azure DevOps":      {url: "https://dev.azure.com", path: "acme/ops/_git/k8s", want: azure},
		"the same over SSH": {url: "https://ssh.dev.azure.com", path: "v3/acme/ops/k8s", want: azure},
		"another host": {
			url: "https://codeberg.org", want: "git --url=ssh://git@codeberg.org/iac/team/k8s --private-key-file=KEY_FILE --branch=main --path=clusters/prod",
		},
	} {
		options := migration.Options{Server: func() workspace.Bootstrap { return test.server }}
		if test.version != "" {
			options.FluxVersion = FluxVersion(t, test.version)
		}
		project := workspace.Project{Path: cmp.Or(test.path, "iac/team/k8s"), GitLabURL: cmp.Or(test.url, "https://git.example.com")}
		command := options.Bootstrap(migration.Installation{Project: project, Branch: "main", Dir: "clusters/prod", Objects: test.objects})
		if got := strings.Join(command[2:], " "); got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, test.want)
		}
	}
}
