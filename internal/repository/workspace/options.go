package workspace

import (
	"errors"
	"os"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
)

// Options say what to read, and where GitLab is.
type Options struct {
	Base, Project, GitLabURL, CAFile string
	// Sources maps other projects to local copies of them.
	Sources map[string]string
	Access  Access
	// WorkTree reads the checkout's files as they are on disk.
	WorkTree bool

	// Getenv is the only way to the environment. It defaults to os.Getenv.
	Getenv func(string) string
	// Progress, if set, gets one plain line for each step. It may quote the server.
	Progress func(message string)
}

// Access is what the command means to do with the repository. Open refuses one that cannot serve that.
type Access int

// Each kind of access includes those before it.
const (
	Read Access = iota
	Commit
	Push
)

func (o Options) withDefaults() Options {
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	if o.Progress == nil {
		o.Progress = func(string) {}
	}
	return o
}

func (o Options) token() string { return gitlab.Token(o.Getenv) }

func (o Options) validate() error {
	if o.GitLabURL != "" {
		if err := gitlab.CheckURL(o.GitLabURL); err != nil {
			return err
		}
	}
	if strings.ContainsAny(o.Project, ":@") {
		return errors.New(
			"--project must be a path such as group/name, or a numeric id; the address goes in --gitlab-url")
	}
	return nil
}
