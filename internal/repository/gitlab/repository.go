package gitlab

import (
	"context"
	"errors"
	"net/http"

	api "github.com/xanzy/go-gitlab"
)

// File is a file on a project's default branch.
type File struct {
	Path string
	blob string
}

// FilesUnder lists the files in and below a folder of the default branch. It
// returns none only if the repository can be read and really has none there.
func (c *Client) FilesUnder(ctx context.Context, project Project, folder string) ([]File, error) {
	if project.emptyRepository {
		return nil, nil
	}
	query := &api.ListTreeOptions{
		Path: &folder, Recursive: new(true), ListOptions: api.ListOptions{PerPage: largestPage},
	}
	folderExists := false
	nodes, err := everyPage(isTreeNode, func(page api.RequestOptionFunc) ([]*api.TreeNode, *api.Response, error) {
		nodes, response, err := c.api.Repositories.ListTree(project.ID, query, api.WithContext(ctx), page)
		folderExists = folderExists || len(nodes) > 0
		return nodes, response, err
	})
	if !folderExists && (err == nil || statusOf(err) == http.StatusNotFound) {
		err = c.checkReadable(ctx, project)
	}
	if err != nil {
		return nil, c.explainReading("list the files", err)
	}
	var files []File
	for _, node := range nodes {
		if node.Type == "blob" {
			files = append(files, File{Path: node.Path, blob: node.ID})
		}
	}
	return files, nil
}

// checkReadable tells a missing folder from a hidden repository, since GitLab gives both the same answers.
func (c *Client) checkReadable(ctx context.Context, project Project) error {
	root, _, err := c.api.Repositories.ListTree(project.ID,
		&api.ListTreeOptions{ListOptions: api.ListOptions{PerPage: 1}},
		api.WithContext(ctx))
	if err = list(root, err, isTreeNode); err == nil && len(root) == 0 {
		return api.ErrNotFound
	}
	return err
}

// ReadFile returns a file as it was when it was listed.
func (c *Client) ReadFile(ctx context.Context, project Project, file File) ([]byte, error) {
	data, _, err := c.api.Repositories.RawBlobContent(project.ID, file.blob, api.WithContext(ctx))
	if err != nil {
		return nil, c.explainReading("read the file", err)
	}
	return data, nil
}

// IsRateLimit reports whether a repository could not be read because GitLab's limit outlasted the retries.
func IsRateLimit(err error) bool { return errors.As(err, new(rateLimit)) }

type rateLimit struct{ error }

func (c *Client) explainReading(doing string, err error) error {
	explained := c.explainFor(access{
		scope: "read_api",
		role:  "the Reporter role or higher in the project",
		notFound: "check that the project has a default branch, " +
			"and that GITLAB_TOKEN's user has the Reporter role or higher in it",
	}, doing, err)
	if statusOf(err) == http.StatusTooManyRequests {
		return rateLimit{explained}
	}
	return explained
}

// FileAt returns a file of the default branch, if it exists.
func (c *Client) FileAt(ctx context.Context, project Project, name string) (data []byte, exists bool, err error) {
	if project.emptyRepository {
		return nil, false, nil
	}
	data, _, err = c.api.RepositoryFiles.GetRawFile(project.ID, name, &api.GetRawFileOptions{Ref: new("HEAD")},
		api.WithContext(ctx))
	if err != nil && statusOf(err) != http.StatusNotFound {
		return nil, false, c.explainReading("read "+name, err)
	}
	return data, err == nil, nil
}
