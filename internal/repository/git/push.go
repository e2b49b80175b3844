package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"
	"github.com/go-git/go-git/v5/plumbing/transport"

	"gitlab.com/agent2flux/agent2flux/internal/repository/web"
)

// Branches lists the remote's branches. It asks the service that takes pushes,
// so it fails for someone who may only read.
func (r Remote) Branches(ctx context.Context) (Branches, error) {
	var branches Branches
	err := converse(ctx, r, transport.Transport.NewReceivePackSession,
		func(_ transport.ReceivePackSession, refs *packp.AdvRefs) error {
			branches = branchesOf(refs)
			return nil
		})
	return branches, r.explain("push to", err)
}

// Push points branch at the draft, whose base the server must have. The
// server does so only if branch is still at lease, which is zero for a new branch.
func (r Remote) Push(ctx context.Context, branch string, lease Hash, d *Draft) error {
	pack, err := d.pack()
	if err != nil {
		return err
	}
	var refusal error
	err = converse(ctx, r, transport.Transport.NewReceivePackSession,
		func(session transport.ReceivePackSession, refs *packp.AdvRefs) error {
			if branchesOf(refs)[branch] != lease {
				refusal = fmt.Errorf("the branch %s changed on the server during this run, and was left alone; "+
					"run the command again", branch)
				return nil
			}
			var serverWords strings.Builder
			request := packp.NewReferenceUpdateRequestFromCapabilities(refs.Capabilities)
			request.Commands = []*packp.Command{
				{Name: plumbing.NewBranchReferenceName(branch), Old: lease, New: d.Tip()},
			}
			request.Packfile, request.Progress = io.NopCloser(pack), &serverWords
			if refs.Capabilities.Supports(capability.Sideband64k) {
				if err := request.Capabilities.Set(capability.Sideband64k); err != nil {
					return err
				}
			}
			status, err := session.ReceivePack(ctx, request)
			if status == nil {
				return cmp.Or(err, errors.New("the server did not confirm the push"))
			}
			if verdict := status.Error(); verdict != nil {
				fix := "meet its rule with --author, GIT_COMMITTER_EMAIL, --message or --branch, or use --no-push, " +
					"sign the commit and run again"
				if strings.Contains(verdict.Error(), "failed to update ref") {
					fix = "someone may have pushed meanwhile, so run the command again"
				}
				refusal = fmt.Errorf("the server refused the push of %s: %w; %s",
					branch, web.Brief(fmt.Errorf("%s (%w)", &serverWords, verdict)), fix)
			}
			return err
		})
	return cmp.Or(refusal, r.explain("push to", err))
}
