package pipeline_test

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
)

// Each case replaces the first job's step "old" by "new", and drops its step "gone".
func TestRewrite(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ before, after string }{
		"other lines keep their bytes": {
			"job:\r\n  script: # why\r\n  - 'a'\r\n  # note\r\n  - gone\r\n  - old\r\n\r\n  when: manual\r\n",
			"job:\r\n  script: # why\r\n  - 'a'\r\n  # note\r\n  - new\r\n\r\n  when: manual\r\n",
		},
		"within a block": {
			"job:\n  script:\n    - |\n      a\n      gone <<EOF\n      text\n      EOF\n      b && gone && old; c\n",
			"job:\n  script:\n    - |\n      a\n      b && new; c\n",
		},
		"a statement over several items": {
			"job:\n  script:\n    - if true; then\n    - old\n    - fi\n    - a\n", "job:\n  script:\n    - new\n    - a\n",
		},
		"a section that is emptied": {
			"job:\n  before_script: [gone]\n  script: old\n", "job:\n  before_script: []\n  script:\n    - new\n",
		},
		"a template that only it used": {
			".t:\n  stage: a\n  script: [a, old]\njob:\n  extends: .t\n\n# next\nother: {script: b}\n",
			".t:\n  stage: a\njob:\n  extends: .t\n  script:\n    - a\n    - new\n\n# next\nother: {script: b}\n",
		},
		"a template with nothing else": {
			".t: &t\n  script: [old]\njob:\n  <<: *t\n", ".t: &t\n  script: []\njob:\n  <<: *t\n  script:\n    - new\n",
		},
		"a job that extends it": {
			"job:\n  script:\n    - old\nheir:\n  extends: job\n", "job:\n  script:\n    - new\nheir:\n  extends: job\n  script:\n    - old\n",
		},
		"mixed line ends":       {"job:\r\n  script:\n    - a\n    - old\r\n", "job:\r\n  script:\r\n    - a\r\n    - new\r\n"},
		"line ends of CR alone": {before: "job:\r  script:\r    - old\r"},
		"flow style":            {before: "job: {script: [old]}\n"},
		"an anchor in use":      {before: "job:\n  script: &s [old]\nother: {script: *s}\n"},
	} {
		tree := filetree.FromStrings(files{pipeline.File: test.before})
		edit := pipeline.Edit{Run: pipeline.Read(tree, project()).Jobs[0].Simulate(nil), Replace: map[*pipeline.Step][]string{}}
		for _, step := range edit.Run.Steps {
			for _, command := range step.Commands {
				if replacement, isNamed := map[string][]string{"old": {"new"}, "gone": nil}[command.Program]; isNamed {
					edit.Replace[step] = replacement
				}
			}
		}
		written, err := pipeline.Rewrite(tree, project(), []pipeline.Edit{edit})
		if got := string(written[pipeline.File]); got != test.after || (err != nil) != (test.after == "") {
			t.Errorf("%s: %v\n%s\nwant\n%s", name, err, got, test.after)
		}
	}
}
