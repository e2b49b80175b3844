// Package migration leads from what deploys a repository today to a proven Flux layout.
// A Survey reads the repository once. Each Attempt then attaches Flux, plans, generates and proves.
package migration

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/ci"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Survey is what is known of a repository, whichever choices a migration is made under.
type Survey struct {
	repository remembering
	discover   origin.Discover
	flux       *fluxrepo.Repository
	sources    build.SourceResolver
	// found are the discoveries so far. A new one is needed only for choices that change what the origin deploys.
	found []discovery
	// otherRoots is nil until a cluster has had no Flux in this branch.
	otherRoots *otherRoots
}

type discovery struct {
	origin.Discovery
	options Options
}

// Run surveys a repository, and makes one attempt.
func Run(ctx context.Context, repository workspace.Repository, discover origin.Discover, o Options) (*Result, error) {
	survey, err := NewSurvey(ctx, repository, discover)
	if err != nil {
		return nil, err
	}
	return survey.Attempt(ctx, o)
}

// NewSurvey finds a repository's Flux. All attempts must name the same environments and clusters' folder.
func NewSurvey(ctx context.Context, repository workspace.Repository, discover origin.Discover) (*Survey, error) {
	remembered := remembering{repository, repository.Base(), map[revision]read{}}
	return newSurvey(ctx, remembered, discover)
}

func newSurvey(ctx context.Context, repository remembering, discover origin.Discover) (*Survey, error) {
	flux, err := fluxrepo.Load(repository.base.Tree, nil)
	return &Survey{
		repository: repository, discover: discover, flux: flux, sources: fluxrepo.Sources(ctx, repository),
	}, err
}

// at surveys another revision of the same repository.
func (s *Survey) at(ctx context.Context, base workspace.Snapshot) (*Survey, error) {
	repository := s.repository
	repository.base = base
	return newSurvey(ctx, repository, s.discover)
}

func (s *Survey) discovery(ctx context.Context, o Options) (origin.Discovery, error) {
	known, isKnown := lists.Find(s.found, func(d discovery) bool {
		isNowAllowed := func(code finding.Code) bool { return slices.Contains(o.Allow, code) }
		isSame := slices.Equal(d.options.Exclude, o.Exclude) && slices.Equal(d.options.Agents, o.Agents) &&
			d.options.ConfigFrom == o.ConfigFrom
		return isSame && lists.Every(d.options.Allow, isNowAllowed) && !slices.ContainsFunc(d.Undecided, isNowAllowed)
	})
	if isKnown {
		return known.Discovery, nil
	}
	request := origin.Request{
		Repository: s.repository, Roots: s.flux.Roots, Layout: o.Layout, Agents: o.Agents, Environments: o.Environments,
		Exclude: o.Exclude, Allow: o.Allow, ConfigFrom: o.ConfigFrom, Variables: o.Variables, Announce: o.announce,
	}
	found, err := s.discover(ctx, request)
	if err == nil {
		found, err = ci.Beside(ctx, request, found)
	}
	if err == nil {
		s.found = append(s.found, discovery{found, o})
	}
	return found, err
}

// remembering is a repository that opens each revision only once. Files and charts are kept with their trees.
type remembering struct {
	workspace.Repository
	base  workspace.Snapshot
	reads map[revision]read
}

type revision struct {
	project, name string
	isLocal       bool
}

type read struct {
	workspace.Remote
	err error
}

func (r remembering) Base() workspace.Snapshot { return r.base }

func (r remembering) At(ctx context.Context, name string) (workspace.Snapshot, error) {
	key := revision{name: name, isLocal: true}
	result, isKnown := r.reads[key]
	if !isKnown {
		result.Snapshot, result.err = r.Repository.At(ctx, name)
		r.reads[key] = result
	}
	return result.Snapshot, result.err
}

func (r remembering) Read(ctx context.Context, project, name string) (workspace.Remote, error) {
	key := revision{project: project, name: name}
	result, isKnown := r.reads[key]
	if !isKnown {
		result.Remote, result.err = r.Repository.Read(ctx, project, name)
		r.reads[key] = result
	}
	return result.Remote, result.err
}
