package gitlab

import (
	"encoding/json"
	"errors"
	"slices"

	api "github.com/xanzy/go-gitlab"
)

// errOddAnswer is for an answer that lacks what the API promises. It may well decode: null and {} decode as anything.
var errOddAnswer = errors.New("the answer is not what GitLab's API promises")

// one checks an answer that is one object.
func one[T any](item *T, err error, isWhole func(*T) bool) error {
	return list([]*T{item}, err, isWhole)
}

// list checks an answer that is a list of objects.
func list[T any](items []*T, err error, isWhole func(*T) bool) error {
	_, isOtherJSON := errors.AsType[*json.UnmarshalTypeError](err)
	_, isNoJSON := errors.AsType[*json.SyntaxError](err)
	isPartial := func(item *T) bool { return item == nil || !isWhole(item) }
	if isOtherJSON || isNoJSON || err == nil && (items == nil || slices.ContainsFunc(items, isPartial)) {
		return errOddAnswer
	}
	return err
}

func isProject(p *api.Project) bool { return p.ID != 0 && p.PathWithNamespace != "" }

func isUser(u *api.User) bool { return u.ID != 0 }

func isTreeNode(n *api.TreeNode) bool { return n.ID != "" && n.Path != "" && n.Type != "" }

func isMergeRequest(mr *api.MergeRequest) bool {
	return mr.IID != 0 && mr.WebURL != "" && !slices.Contains(mr.Reviewers, nil)
}
