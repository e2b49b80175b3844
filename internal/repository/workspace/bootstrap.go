package workspace

import (
	"cmp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
)

// Bootstrap is what flux bootstrap must be told of a project and its server.
type Bootstrap struct {
	gitlab.Bootstrap
	// CAFile is set when the user's tools trust a CA that Flux in the cluster may not.
	CAFile string
}

// CAFile returns the file with the server's CA that a flag, Git or the environment names, or "".
func (w *Workspace) CAFile() string {
	if w.project.Host() == "gitlab.com" || w.project.IsElsewhere() {
		return w.opts.CAFile
	}
	var ofGit string
	if w.repo != nil {
		ofGit = w.repo.Config.CAFile(w.project.GitLabURL)
	}
	return cmp.Or(w.opts.CAFile, w.opts.Getenv("GIT_SSL_CAINFO"), ofGit, w.opts.Getenv("SSL_CERT_FILE"))
}

// Host returns the name of the project's server, or "".
func (p Project) Host() string { return strings.ToLower(parseURL(p.GitLabURL).Hostname()) }

// IsOnGitHub reports whether the project's server is GitHub, or is named as a GitHub Enterprise is.
func (p Project) IsOnGitHub() bool { return strings.HasPrefix(p.Host(), "github.") }

// IsOnAzure reports whether the project's server is Azure DevOps.
func (p Project) IsOnAzure() bool { return strings.TrimPrefix(p.Host(), "ssh.") == "dev.azure.com" }

// IsElsewhere reports whether the project's server is known to be no GitLab.
func (p Project) IsElsewhere() bool {
	return p.IsOnGitHub() || p.IsOnAzure() || slices.Contains([]string{"bitbucket.org", "codeberg.org"}, p.Host())
}
