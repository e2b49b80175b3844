// Package scan finds the agents in a GitLab group whose config still has a gitops section, and the jobs that deploy.
package scan

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/web"
)

// Options say which GitLab to ask.
type Options struct {
	GitLabURL, CAFile string
	Getenv            func(string) string
	// Progress is told of each finished project. Its calls never overlap.
	Progress func(done, total int)
}

// Run reads every project of a group and its subgroups. A project that cannot
// be read is no failure: the result lists it as unknown.
func Run(ctx context.Context, group string, options Options) (*outcome.Scan, error) {
	group = strings.Trim(group, "/")
	if group == "" || strings.ContainsAny(group, ":@") {
		return nil,
			errors.New("GROUP must be a path such as group/subgroup, or a numeric id; the address goes in --gitlab-url")
	}
	token := gitlab.Token(options.Getenv)
	// A proxy's error may quote the request.
	hideToken := strings.NewReplacer(cmp.Or(token, "***"), "***").Replace
	client, err := options.connect(ctx, token)
	if err != nil {
		return nil, errors.New(hideToken(err.Error()))
	}
	result, err := readGroup(ctx, client, group, options.Progress)
	if err != nil {
		return nil, errors.New(hideToken(err.Error()))
	}
	for i, unknown := range result.Unknown {
		result.Unknown[i].Reason = hideToken(unknown.Reason)
	}
	return result, nil
}

func (o Options) connect(ctx context.Context, token string) (*gitlab.Client, error) {
	// There is no default host, because a guess would send the token to the wrong GitLab.
	address := strings.TrimRight(cmp.Or(o.GitLabURL, o.Getenv("CI_SERVER_URL"), gitlab.Host(o.Getenv)), "/")
	if address == "" {
		return nil, errors.New("nothing says where your GitLab is; name it with --gitlab-url")
	}
	if err := gitlab.CheckURL(address); err != nil {
		return nil, err
	}
	if token == "" {
		return nil, errors.New(
			"without a token, private projects would be missed; set GITLAB_TOKEN to one with the scope read_api")
	}
	httpClient, err := web.NewClient(o.CAFile, o.Getenv)
	if err != nil {
		return nil, err
	}
	return gitlab.SignIn(ctx, address, "read_api", o.Getenv, httpClient)
}
