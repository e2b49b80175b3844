package deliver

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

// Options are the delivery flags, which every command that changes a repository shares.
type Options struct {
	workspace.Options

	DryRun, NoPush bool
	Out            string

	Branch, Author, Message string

	TargetBranch, Title string
	// Draft is nil unless the user has chosen.
	Draft             *bool
	Labels, Reviewers []string
}

// mode is how far a proposal goes.
type mode int

const (
	preview mode = iota
	toFolder
	toBranch
	toMergeRequest
)

func (o Options) mode() mode {
	switch {
	case o.DryRun:
		return preview
	case o.Out != "":
		return toFolder
	case o.NoPush:
		return toBranch
	}
	return toMergeRequest
}

func (o Options) validate() error {
	if o.DryRun && o.NoPush || o.Out != "" && (o.DryRun || o.NoPush) {
		return errors.New("--dry-run, --no-push and --out exclude each other; pass one of them")
	}
	for _, flag := range []struct {
		name  string
		given bool
		needs mode
	}{
		{"--branch", o.Branch != "", toBranch},
		{"--author", o.Author != "", toBranch},
		{"--message", o.Message != "", toBranch},
		{"--target-branch", o.TargetBranch != "", toMergeRequest},
		{"--title", o.Title != "", toMergeRequest},
		{"--draft", o.Draft != nil && *o.Draft, toMergeRequest},
		{"--label", len(o.Labels) > 0, toMergeRequest},
		{"--reviewer", len(o.Reviewers) > 0, toMergeRequest},
	} {
		// --dry-run may be added to any call, to see what it would do.
		if flag.given && o.mode() < flag.needs && !o.DryRun {
			return fmt.Errorf("%s has no effect with %s; drop one of them", flag.name,
				map[mode]string{toFolder: "--out", toBranch: "--no-push"}[o.mode()])
		}
	}
	return o.validateValues()
}

func (o Options) validateValues() error {
	if o.Branch != "" && !git.ValidBranch(o.Branch) {
		return fmt.Errorf("--branch %q is not a name that Git allows; see git help check-ref-format", o.Branch)
	}
	if _, err := o.author(); err != nil {
		return err
	}
	if utf8.RuneCountInString(gitlab.DraftPrefix+o.Title) > gitlab.MaxTitle {
		return fmt.Errorf("--title is too long for GitLab; keep it to %d characters",
			gitlab.MaxTitle-len(gitlab.DraftPrefix))
	}
	if o.Out != "" {
		return checkOut(o.Out)
	}
	return nil
}

// author returns --author, or nobody.
func (o Options) author() (git.Person, error) {
	if o.Author == "" {
		return git.Person{}, nil
	}
	author, err := git.ParsePerson(o.Author)
	if err != nil {
		return author, fmt.Errorf("--author %w", err)
	}
	return author, nil
}

// IsReady reports whether the user has a merge request marked ready, whatever is in doubt.
func (o Options) IsReady() bool { return o.Draft != nil && !*o.Draft }

func (o Options) readiness(isUnready bool) gitlab.Readiness {
	switch {
	case o.IsReady():
		return gitlab.Ready
	case o.Draft != nil:
		return gitlab.Draft
	case isUnready:
		return gitlab.DraftByDefault
	default:
		return gitlab.ReadyByDefault
	}
}
