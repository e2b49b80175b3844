package git

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/storer"
)

// ErrNoRevision means that the repository has no such branch, tag or commit.
var ErrNoRevision = errors.New("no such branch, tag or commit")

const localBranches = "refs/heads/"

// Revision is a commit, and the branch that named it, if one did.
type Revision struct {
	Commit Hash
	Branch string
}

// Resolve finds HEAD, a local branch, else a branch of origin, else a tag, else
// a commit by its hash or by an expression such as HEAD~2.
func (r *Repo) Resolve(name string) (Revision, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	expression, branch, named := name, "", Hash{}
	prefixes := []string{localBranches, r.remoteBranches(), "refs/tags/", "refs/remotes/"}
	if name == "HEAD" || strings.HasPrefix(name, "refs/") {
		prefixes = []string{""}
	}
	for _, prefix := range prefixes {
		refName := plumbing.ReferenceName(prefix + name)
		if refName.Validate() != nil {
			continue
		}
		if ref, err := storer.ResolveReference(r.storage, refName); err == nil {
			expression, branch, named = ref.Hash().String(), r.branchOf(ref.Name()), ref.Hash()
			break
		}
	}
	// go-git parses reflog and path suffixes, and then ignores them.
	if strings.Contains(expression, "@{") || strings.Contains(expression, ":") {
		return Revision{}, fmt.Errorf("%w: %q", ErrNoRevision, name)
	}
	stores := allStores{r.storage, r.stores}
	commit, err := (&git.Repository{Storer: stores}).ResolveRevision(plumbing.Revision(expression))
	if err != nil && !named.IsZero() {
		if _, err := stores.EncodedObject(plumbing.AnyObject, named); errors.Is(err, plumbing.ErrObjectNotFound) {
			return Revision{}, r.notFound(named)
		} else if err != nil {
			return Revision{}, unreadable(named, err)
		}
	}
	if err != nil {
		return Revision{}, fmt.Errorf("%w: %q", ErrNoRevision, name)
	}
	return Revision{Commit: *commit, Branch: branch}, nil
}

// DefaultBranch returns origin's default branch as of the clone, or "".
func (r *Repo) DefaultBranch() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	ref, err := storer.ResolveReference(r.storage, plumbing.ReferenceName(r.remoteBranches()+"HEAD"))
	if err != nil || strings.HasSuffix(ref.Name().String(), "/HEAD") {
		return ""
	}
	return r.branchOf(ref.Name())
}

func (r *Repo) remoteBranches() string { return "refs/remotes/" + r.Config.RemoteName() + "/" }

func (r *Repo) branchOf(ref plumbing.ReferenceName) string {
	for _, prefix := range []string{localBranches, r.remoteBranches()} {
		if branch, ok := strings.CutPrefix(ref.String(), prefix); ok {
			return branch
		}
	}
	return ""
}
