package cutover

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

var (
	kubectlWrite = regexp.MustCompile(`\bkubectl\b.*\s(?:annotate|apply|create|label|patch|replace|restart|set)\s.*`)
	commandWord  = regexp.MustCompile(`[\w.:-]+`)
)

// Jobs are the words of each kubectl command that writes to a cluster, from a repository's pipelines,
// scripts and manifests.
type Jobs [][]string

// FindJobs reads the text, and runs nothing.
// It errs towards finding too much, which only keeps ssa: Merge on an object.
func FindJobs(tree *filetree.Tree) Jobs {
	var jobs Jobs
	for _, name := range tree.Paths() {
		if !kube.IsYAML(name) && !slices.Contains([]string{"", ".sh", ".bash", ".mk"}, path.Ext(name)) {
			continue
		}
		data := tree.Peek(name)
		if !bytes.Contains(data, []byte("kubectl")) {
			continue
		}
		for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(string(data))) {
			command := kubectlWrite.FindString(line)
			if command != "" && !strings.HasPrefix(strings.TrimSpace(line), "#") {
				jobs = append(jobs, commandWord.FindAllString(strings.ToLower(command), -1))
			}
		}
	}
	return jobs
}

// Write reports whether one of them names an object by its kind and its name.
func (j Jobs) Write(id manifest.ID) bool {
	isKind := func(word string) bool { return kube.IsResource(id.Kind, word) }
	return slices.ContainsFunc(j, func(command []string) bool {
		return slices.Contains(command, id.Name) && slices.ContainsFunc(command, isKind)
	})
}
