package lab

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// Merge presses the Merge button of Project's open merge request from this branch, and returns the merge commit.
func (l *Lab) Merge(branch string) string {
	l.t.Helper()
	commit, isClean := l.TryMerge(branch)
	if !isClean {
		l.t.Fatalf("the merge of %s conflicts", branch)
	}
	return commit
}

// TryMerge is Merge, which may meet a conflict.
func (l *Lab) TryMerge(branch string) (commit string, isClean bool) {
	l.t.Helper()
	requests := l.Project.MergeRequests()
	at := slices.IndexFunc(requests, func(mr gitlabtest.MergeRequest) bool { return mr.SourceBranch == branch && !mr.Closed })
	if at < 0 {
		l.t.Fatalf("no merge request from %s is open", branch)
	}
	request := requests[at]
	clone := l.Project.Clone("--branch", request.TargetBranch)
	// A new file in a folder that the branch moves stays where it is. Git would otherwise stop to ask.
	if l.Try("git", "-C", clone, "-c", "merge.directoryRenames=false", "merge", "--no-ff", "--no-edit", "origin/"+branch).Code != 0 {
		return "", false
	}
	gitlabtest.Git(l.t, clone, "push", "--quiet", l.Project.Dir, request.TargetBranch, ":"+branch)
	request.Closed = true
	l.Project.PutMergeRequest(request)
	return gitlabtest.Git(l.t, clone, "rev-parse", "HEAD"), true
}

// LastMergeRequest returns the newest one.
func (l *Lab) LastMergeRequest() gitlabtest.MergeRequest {
	requests := l.Project.MergeRequests()
	return requests[len(requests)-1]
}

// Push pulls, writes files into Checkout, and commits and pushes all that has changed there.
func (l *Lab) Push(message string, files map[string]string) {
	l.t.Helper()
	l.Run("git", "pull", "--quiet")
	gitlabtest.Commit(l.t, l.Checkout, message, files)
	l.Run("git", "push", "--quiet")
}

// Edit replaces text in a file of the default branch, and pushes that.
func (l *Lab) Edit(name, from, to string) {
	l.t.Helper()
	l.Run("git", "pull", "--quiet")
	data, err := os.ReadFile(filepath.Join(l.Checkout, name))
	l.must(err)
	if !strings.Contains(string(data), from) {
		l.t.Fatalf("%s lacks %q:\n%s", name, from, data)
	}
	l.Push("Edit "+name, map[string]string{name: strings.ReplaceAll(string(data), from, to)})
}

// Remove deletes files from the default branch.
func (l *Lab) Remove(names ...string) {
	l.t.Helper()
	l.Run("git", "pull", "--quiet")
	l.Run(append([]string{"git", "rm", "--quiet", "--"}, names...)...)
	gitlabtest.Commit(l.t, l.Checkout, "Remove "+strings.Join(names, ", "), nil)
	l.Run("git", "push", "--quiet")
}

// MergeUnlessDraft is Merge as GitLab has it. Merge itself stands for a user who marks a draft as ready first.
func (l *Lab) MergeUnlessDraft(branch string) {
	l.t.Helper()
	for _, request := range l.Project.MergeRequests() {
		if request.SourceBranch == branch && !request.Closed && strings.HasPrefix(request.Title, "Draft:") {
			l.t.Fatalf("GitLab does not merge a draft:\n%s", request.Description)
		}
	}
	l.Merge(branch)
}
