// Package checktest checks repositories in memory, for the tests of the packages that check rests on.
package checktest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/command/check"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

// Files are the texts of a repository, by path.
type Files = map[string]string

// RepositoryOf opens files as a plain folder.
func RepositoryOf(t *testing.T, all Files) workspace.Repository {
	t.Helper()
	repository, err := workspace.OfFS(filetree.FromStrings(all), "")
	if err != nil {
		t.Fatal(err)
	}
	return repository
}

// Checked checks the clusters at these paths, or all.
func Checked(t *testing.T, repository workspace.Repository, paths ...string) check.Result {
	t.Helper()
	result, err := check.Run(t.Context(), repository, check.Options{Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// RequireFindings takes a part of each finding, in order.
func RequireFindings(t *testing.T, result check.Result, want []string) {
	t.Helper()
	var found []string
	for _, f := range result.Findings {
		found = append(found, fmt.Sprintf("%s %s %s: %s fix: %s", f.Severity, f.Code, f.Position, f.Message, f.Fix))
	}
	if !slices.EqualFunc(found, want, strings.Contains) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(found, "\n"), strings.Join(want, "\n"))
	}
}

// Flux returns a Flux Kustomization. Each of more is a field of its spec.
func Flux(name, dir string, more ...string) string {
	spec := strings.Join(append(more, "interval: 5m", "path: ./"+dir), ", ")
	for field, usual := range map[string]string{"prune": "true", "sourceRef": "{kind: GitRepository, name: flux-system}"} {
		if !strings.Contains(spec, field+":") {
			spec += ", " + field + ": " + usual
		}
	}
	return "---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: " + name + ", namespace: flux-system}\nspec: {" + spec + "}\n"
}

// ConfigMap writes one.
func ConfigMap(name, data string) string {
	return "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + ", namespace: flux-system}\ndata: {" + data + "}\n"
}

// history is a repository whose every other revision is earlier.
type history struct {
	workspace.Repository
	earlier workspace.Snapshot
}

func (h history) At(context.Context, string) (workspace.Snapshot, error) { return h.earlier, nil }

// Review is a check against an earlier revision.
type Review struct {
	check.Result
	Repository workspace.Repository
}

// Reviewed lays before over a tree, and reviews the change to after. An empty text deletes its file.
func Reviewed(t *testing.T, tree, before, after Files, paths ...string) Review {
	t.Helper()
	maps.Copy(tree, before)
	earlier := maps.Clone(tree)
	maps.Copy(tree, after)
	maps.DeleteFunc(tree, func(_, text string) bool { return text == "" })
	return ReviewedWith(t, earlier, tree, check.Options{Paths: paths})
}

// ReviewedWith reviews the change from one whole tree to another. They are siblings, as two commits are.
func ReviewedWith(t *testing.T, before, after Files, options check.Options) Review {
	t.Helper()
	checked, earlier := RepositoryOf(t, after), RepositoryOf(t, before).Base()
	entries := map[string]filetree.Entry{}
	for _, name := range earlier.Tree.Paths() {
		entries[name], _ = earlier.Tree.Entry(name)
	}
	earlier.Tree = checked.Base().Tree.Sibling(entries)
	repository := history{checked, earlier}
	options.Against = "main"
	result, err := check.Run(t.Context(), repository, options)
	if err != nil {
		t.Fatal(err)
	}
	return Review{result, repository}
}
