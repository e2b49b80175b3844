package git

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/sideband"
	"github.com/go-git/go-git/v5/plumbing/storer"
	"github.com/go-git/go-git/v5/plumbing/transport"
	"github.com/go-git/go-git/v5/storage/memory"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Clone makes a bare repository of the remote's branches and tags in the empty folder dir.
func (r Remote) Clone(ctx context.Context, dir string) (*Repo, error) {
	err := errors.Join(os.Mkdir(filepath.Join(dir, "objects"), 0o700),
		os.WriteFile(filepath.Join(dir, "HEAD"), nil, 0o600))
	if err != nil {
		return nil, err
	}
	repo, err := Open(dir, r.Getenv)
	if err != nil {
		return nil, err
	}
	err = converse(ctx, r, transport.Transport.NewUploadPackSession,
		func(session transport.UploadPackSession, advertised *packp.AdvRefs) error {
			head, originBranches := defaultBranchOf(advertised), repo.remoteBranches()
			refs := []*plumbing.Reference{
				plumbing.NewSymbolicReference(plumbing.HEAD, plumbing.ReferenceName(originBranches+head)),
			}
			if head != "" {
				refs = append(refs,
					plumbing.NewSymbolicReference(plumbing.ReferenceName(originBranches+"HEAD"), refs[0].Target()))
			}
			wants := sets.Set[Hash]{}
			for name, hash := range advertised.References {
				if branch, ok := strings.CutPrefix(name, localBranches); ok && ValidBranch(branch) {
					name = originBranches + branch
				} else if !strings.HasPrefix(name, "refs/tags/") || plumbing.ReferenceName(name).Validate() != nil {
					continue
				}
				wants.Insert(hash)
				refs = append(refs, plumbing.NewHashReference(plumbing.ReferenceName(name), hash))
			}
			request := packp.NewUploadPackRequestFromCapabilities(advertised.Capabilities)
			request.Wants = slices.Collect(maps.Keys(wants))
			if err := download(ctx, session, request, repo.storage); err != nil {
				return err
			}
			for _, ref := range refs {
				if err := repo.storage.SetReference(ref); err != nil {
					return err
				}
			}
			return nil
		})
	if err != nil {
		return nil, errors.Join(r.explain("clone", err), repo.Close())
	}
	return repo, nil
}

// DefaultBranch asks the server for its default branch.
func (r Remote) DefaultBranch(ctx context.Context) (string, error) {
	var branch string
	err := converse(ctx, r, transport.Transport.NewUploadPackSession,
		func(_ transport.UploadPackSession, refs *packp.AdvRefs) error {
			branch = defaultBranchOf(refs)
			return nil
		})
	return branch, r.explain("read", err)
}

// Fetch lets a repository read one of the remote's branches. base is a commit that both have. Nothing is stored.
func (r Remote) Fetch(ctx context.Context, into *Repo, tip, base Hash) error {
	objects := memory.NewStorage()
	err := converse(ctx, r, transport.Transport.NewUploadPackSession,
		func(session transport.UploadPackSession, refs *packp.AdvRefs) error {
			request := packp.NewUploadPackRequestFromCapabilities(refs.Capabilities)
			request.Wants, request.Haves = []Hash{tip}, []Hash{base}
			return download(ctx, session, request, objects)
		})
	into.mu.Lock()
	defer into.mu.Unlock()
	into.readable = append(into.readable, objects)
	return r.explain("fetch from", err)
}

func defaultBranchOf(refs *packp.AdvRefs) string {
	for _, symref := range refs.Capabilities.Get(capability.SymRef) {
		if branch, ok := strings.CutPrefix(symref, "HEAD:"+localBranches); ok && ValidBranch(branch) {
			return branch
		}
	}
	return ""
}

func download(
	ctx context.Context, session transport.UploadPackSession, request *packp.UploadPackRequest, into storer.Storer,
) error {
	response, err := session.UploadPack(ctx, request)
	if err != nil {
		return err
	}
	defer response.Close()
	var pack io.Reader = response
	if request.Capabilities.Supports(capability.Sideband64k) {
		pack = sideband.NewDemuxer(sideband.Sideband64k, response)
	} else if request.Capabilities.Supports(capability.Sideband) {
		pack = sideband.NewDemuxer(sideband.Sideband, response)
	}
	return packfile.UpdateObjectStorage(into, pack)
}
