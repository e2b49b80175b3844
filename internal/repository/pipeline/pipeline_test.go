package pipeline_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
)

type files = map[string]string

func project() pipeline.Project {
	return pipeline.Project{Path: "team/shop", DefaultBranch: "main", Branch: "main"}
}

func firstJob(t *testing.T, repo files) *pipeline.Job {
	t.Helper()
	read := pipeline.Read(filetree.FromStrings(repo), project())
	if len(read.Jobs) == 0 {
		t.Fatalf("no job; the faults are %v", read.Faults)
	}
	return read.Jobs[0]
}

func TestWhatAJobInherits(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		repo files
		want string
	}{
		"the last of two templates": {files{pipeline.File: ".a: {script: a, before_script: c}\n.b: {script: b}\njob: {extends: [.a, .b]}"}, "c b"},
		"a default, unless refused": {files{pipeline.File: "default: {before_script: a, after_script: c}\njob: {script: b, inherit: {default: [after_script]}}"}, "b c"},
		"a null":                    {files{pipeline.File: ".a: {script: a, before_script: c}\njob: {extends: .a, before_script: null}"}, "a"},
		"nested references":         {files{pipeline.File: ".a: {s: [a]}\n.b: {s: [!reference [.a, s], b]}\njob: {script: [!reference [.b, s], c]}"}, "a b c"},
		"anchors":                   {files{pipeline.File: ".a: &a [a]\n.b: &b {before_script: b}\njob: {<<: *b, script: [*a, c]}"}, "b a c"},
		"an include below its own":  {files{pipeline.File: "include: /ci/a.yml\njob: {script: b}", "ci/a.yml": "job: {script: a, after_script: c}"}, "b c"},
		"inputs": {files{
			pipeline.File: "include: [{local: a.yml, inputs: {x: given}}]",
			"a.yml":       "spec: {inputs: {x: {}, y: {default: usual}}}\n---\njob: {script: ['$[[ inputs.x ]]', '$[[inputs.y]]']}",
		}, "given usual"},
		"files that include each other": {files{pipeline.File: "include: a.yml", "a.yml": "include: .gitlab-ci.yml\njob: {script: a}"}, "a"},
		"a BOM and CRLF":                {files{pipeline.File: "\ufeffjob:\r\n  script:\r\n    - a\r\n    - b\r\n"}, "a b"},
	} {
		job := firstJob(t, test.repo)
		got := append(append(job.Lines(pipeline.BeforeScript), job.Lines(pipeline.Script)...), job.Lines(pipeline.AfterScript)...)
		if strings.Join(got, " ") != test.want || job.Unresolved != nil {
			t.Errorf("%s: got %q, %v", name, got, job.Unresolved)
		}
	}
}

func TestWhatCannotBeResolvedIsSaid(t *testing.T) {
	t.Parallel()
	bomb := []string{".r0: [a]\n"}
	for i := range 9 {
		bomb = append(bomb, fmt.Sprintf(".r%d: [%s]\n", i+1, strings.Repeat(fmt.Sprintf("!reference [.r%d], ", i), 9)))
	}
	for text, want := range map[string]string{
		"job: {extends: .elsewhere}":                               "extends .elsewhere",
		"job: {extends: job}":                                      "extends job",
		"job: {script: !reference [.a, b]}":                        "refers to .a",
		"job: {script: !reference [job, script]}":                  "nested too deeply",
		strings.Join(bomb, "") + "job: {script: !reference [.r9]}": "nested too deeply",
		"job: {script: 'if true'}":                                 "not valid shell",
		"job: {script: 'f() { f; f; }; f'}":                        "too long to follow",
	} {
		if run := firstJob(t, files{pipeline.File: text}).Simulate(nil); run.Unread == nil || !strings.Contains(run.Unread.Says, want) {
			t.Errorf("%s: got %v", text, run.Unread)
		}
	}
}

func TestWhenAJobRuns(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]pipeline.Trigger{
		"":                             pipeline.OnPush,
		"when: manual":                 pipeline.OnRequest,
		"only: [main]":                 pipeline.OnPush,
		"only: [tags]":                 pipeline.OnRequest,
		"only: [develop]":              pipeline.Never,
		"only: {changes: [a]}":         pipeline.OnPush,
		"only: [merge_requests]":       pipeline.Never,
		"except: [main, tags]":         pipeline.Never,
		"except: {variables: [$SKIP]}": pipeline.OnPush,
		`rules: [{if: '$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH'}]`:                          pipeline.OnPush,
		`rules: [{if: '$CI_COMMIT_BRANCH =~ /^MAIN$/i', when: manual}]`:                     pipeline.OnRequest,
		`rules: [{if: '$CI_COMMIT_TAG =~ /^v\d/'}]`:                                         pipeline.OnRequest,
		`rules: [{if: '$CI_PIPELINE_SOURCE == "schedule"'}]`:                                pipeline.OnRequest,
		`rules: [{if: '$CI_MERGE_REQUEST_ID || ($CI_COMMIT_BRANCH == "a" && $X != null)'}]`: pipeline.Never,
		`rules: [{if: $CI_COMMIT_REF_NAME, when: never}, {when: always}]`:                   pipeline.Never,
	} {
		if got := firstJob(t, files{pipeline.File: "job:\n  script: a\n  " + keys}).Trigger(); got != want {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}

// deploys describes each manifest that a script applies.
func deploys(t *testing.T, script string, more files) []string {
	t.Helper()
	repo := files{
		pipeline.File: "variables: {NS: shop, BOTH: $NS-$OTHER}\njob:\n  script:\n    - |\n      " + strings.ReplaceAll(script, "\n", "\n      "),
		"k8s/a.yaml":  "a: TAG $NS\n", "k8s/b.yml": "b\n", "k8s/notes.txt": "", "k8s/sub/c.yaml": "c\n",
	}
	maps.Copy(repo, more)
	run := firstJob(t, repo).Simulate(nil)
	var got []string
	for _, command := range run.Commands() {
		if command.Deploy == nil {
			continue
		}
		for _, m := range command.Deploy.Manifests {
			text := strings.TrimSpace(m.Text)
			if why := command.Deploy.Unknown; why != nil {
				text = why.Says
			} else if m.Unknown != nil {
				text = m.Unknown.Says
			}
			got = append(got, run.Holes.Show(command.Deploy.Context+"|"+command.Deploy.Namespace+"|"+m.Source+"|"+text))
		}
	}
	return got
}

func TestWhatAScriptApplies(t *testing.T) {
	t.Parallel()
	const a, b = "||k8s/a.yaml|a: TAG $NS", "||k8s/b.yml|b"
	scripts := files{"hack/go.sh": "#!/bin/bash\ncd $(dirname $0)/../k8s\nkubectl apply -n \"$1$LOCAL\" -f b.yml\n"}
	for script, want := range map[string][]string{
		"kubectl apply -f k8s":                                                              {a, b},
		"kubectl apply -Rf $CI_PROJECT_DIR/k8s/.":                                           {a, b, "||k8s/sub/c.yaml|c"},
		"cd k8s && kubectl --context=p:x -n $BOTH apply -f b.yml":                           {"p:x|shop-$OTHER|k8s/b.yml|b"},
		"kubectl config set-context --current --namespace=$NS\nkubectl apply -f k8s/b.yml":  {"|shop|k8s/b.yml|b"},
		"sed -i \"s/TAG/$CI_COMMIT_SHA/\" k8s/*.yaml; kubectl apply -f k8s/a.yaml":          {"||k8s/a.yaml|a: $CI_COMMIT_SHA $NS"},
		"V=$(git describe)\ncat k8s/a.yaml | sed s/TAG/$V/ | kubectl apply -f -":            {"||k8s/a.yaml|a: $V $NS"},
		"envsubst < k8s/a.yaml > /tmp/x.yaml\nkubectl apply -f /tmp/x.yaml":                 {"||k8s/a.yaml|a: TAG shop"},
		"envsubst '$OTHER' < k8s/a.yaml | kubectl apply -f -":                               {a},
		"kubectl apply -f <(NS=x envsubst < k8s/a.yaml)":                                    {"||k8s/a.yaml|a: TAG x"},
		"cp -r k8s out; rm out/a.yaml; kubectl apply -f out":                                {b},
		"for f in k8s/*.y*ml; do kubectl apply -f $f; done":                                 {a, b},
		"go() { kubectl apply -f k8s/$1; }\ngo b.yml":                                       {b},
		"LOCAL=x\n./hack/go.sh ${NS%p}":                                                     {"|sho$LOCAL|k8s/b.yml|b"},
		"case $NS in shop) f=b.yml;; *) f=a.yaml;; esac; kubectl apply -f k8s/$f":           {b},
		"if [[ $NS != shop ]]; then kubectl apply -f k8s; fi":                               nil,
		"kubectl apply --dry-run=client -f k8s; kubectl diff -f k8s # kubectl apply -f k8s": nil,
		"[ -n \"$OTHER\" ] && kubectl apply -f k8s/b.yml":                                   {"||k8s/b.yml|deploys only under a condition"},
		"yq -i .a=1 k8s/b.yml; kubectl apply -f k8s/b.yml":                                  {"||k8s/b.yml|may change k8s/b.yml with yq"},
		"sed -i /a/d k8s/b.yml; kubectl apply -f k8s/b.yml":                                 {"||k8s/b.yml|has a sed that is more than a substitution"},
		"cat k8s/b.yml k8s/a.yaml | kubectl apply -f -":                                     {b, "||k8s/a.yaml|joins k8s/a.yaml to other text"},
		"kubectl apply -f - <<EOF\nin: $NS\nEOF":                                            {"|||in: shop"},
	} {
		if diff := cmp.Diff(want, deploys(t, script, scripts)); diff != "" {
			t.Errorf("%s:\n%s", script, diff)
		}
	}
}
