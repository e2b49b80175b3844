package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// TestTheWalkThroughIsTrue runs each command of the page. Where one opens a merge request, it follows that as the page says.
func TestTheWalkThroughIsTrue(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(lab.Root(), "docs", "walkthrough.md"))
	if err != nil {
		t.Fatal(err)
	}
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"), "k8s/shop/settings.yaml": configMap("settings"),
		"k8s/blog/blog.yaml": deployment("blog", "blog:1"),
	}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "scale", "deployment/web", "--replicas=2")
	l.AwaitRollouts()
	before := l.Snapshot()

	steps := regexp.MustCompile("(?s)```console\n\\$ (.*?)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	for _, step := range steps {
		command := strings.Fields(step[1])
		output := strings.ReplaceAll(l.Try(command...).Stdout, l.Hostname(), "gitlab.example.com")
		rest := output
		for part := range strings.SplitSeq(step[2], "...\n") {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Errorf("the page shows this for %s:\n%s\nand it prints:\n%s", step[1], part, output)
				break
			}
		}
		if strings.Contains(output, "Merge request created") {
			follow(l, command)
		}
	}
	requireEqual(t, "the phase at the end", l.Report(0, "agent2flux", "status").Phase, "cleaned-up")
	requireEqual(t, "what is gone", l.Disturbed(before), []string{"ConfigMap default/inventory-1-101 is gone"})
}
