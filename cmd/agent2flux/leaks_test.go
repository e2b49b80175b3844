package main

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// marker stands for @@ in the cases below.
const marker = "hunter2Zq9"

const secretHead = "apiVersion: v1\nkind: Secret\nmetadata: {name: login, namespace: default}\n"

// secretFiles are the ways to write a Secret, and to get one wrong.
func secretFiles() map[string]string {
	encoded := base64.StdEncoding.EncodeToString([]byte(marker))
	return map[string]string{
		"sound": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n  namespace: default\n  annotations:\n" +
			"    kubectl.kubernetes.io/last-applied-configuration: '{\"stringData\":{\"a\":\"@@\"}}'\n" +
			"data:\n  a: " + encoded + "\nstringData:\n  b: &b @@\n  c: *b\n  d: |\n    line\n    @@\n  e: \"x\n    @@\"\n",
		"in a List":           "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: default}, stringData: {a: @@}}\n",
		"as JSON":             `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login", "namespace": "default"}, "stringData": {"a": "@@"}}`,
		"twice, and unequal":  secretHead + "stringData: {a: @@}\n---\n" + secretHead + "stringData: {a: @@2}\n",
		"not in base64":       secretHead + "data:\n  a: @@!\n",
		"as a map":            secretHead + "stringData:\n  a: {b: @@}\n",
		"without its key":     secretHead + "stringData: @@\n",
		"under a typo":        secretHead + "stringDta:\n  a: @@\n",
		"with a repeated key": secretHead + "stringData:\n  a: @@\n  a: @@\n",
		"like an alias":       secretHead + "stringData:\n  a: *@@\n",
		"like a tag":          secretHead + "stringData:\n  a: !!int @@\n",
		"like a variable":     secretHead + "stringData:\n  a: x${@@\n",
		"with an open quote":  secretHead + "stringData:\n  a: \"@@\n",
		"with a tab":          secretHead + "stringData:\n\ta: @@\n",
		"without a kind":      "apiVersion: v1\nmetadata: {name: login}\nstringData: {a: @@}\n",
		"without a name":      "apiVersion: v1\nkind: Secret\nstringData: {a: @@}\n",
		"after a separator":   secretHead + "stringData:\n  a: b\n--- @@\n",
		"in a URL": "apiVersion: source.toolkit.fluxcd.io/v1\nkind: HelmRepository\nmetadata: {name: charts, namespace: default}\n" +
			"spec: {interval: 1h, url: 'https://deploy:@@@charts.example.com/?private_token=@@', tyop: 1}\n",
	}
}

// secretKustomizations are those that kustomize adds.
func secretKustomizations() map[string]files {
	with := func(text string) string { return "resources: [login.yaml]\n" + text }
	generator := func(text string) string {
		return with("secretGenerator: [{name: made, namespace: default, " + text + "}]\n")
	}
	patch := func(text string) string {
		return with("patches: [{target: {kind: Secret}, patch: " + strconv.Quote(text) + "}]\n")
	}
	return map[string]files{
		"generated":                {"kustomization.yaml": generator("literals: [a=@@], envs: [e.env], files: [f]"), "e.env": "B=@@\n", "f": "@@"},
		"a literal without =":      {"kustomization.yaml": generator("literals: ['a: @@']")},
		"a literal as a map":       {"kustomization.yaml": generator("literals: [a: @@]")},
		"a literal among the envs": {"kustomization.yaml": generator("envs: [a=@@]")},
		"a literal twice":          {"kustomization.yaml": generator("literals: [a=@@, a=@@]")},
		"an env file in Latin-1":   {"kustomization.yaml": generator("envs: [e.env]"), "e.env": "A=@@\xe9\n"},
		"an env file without =":    {"kustomization.yaml": generator("envs: [e.env]"), "e.env": "A @@\nA @@\n"},
		"a merge into nothing":     {"kustomization.yaml": generator("behavior: merge, literals: [a=@@]")},
		"a patch":                  {"kustomization.yaml": patch("[{op: add, path: /stringData/a, value: @@}]")},
		"a patch that fails":       {"kustomization.yaml": patch("[{op: test, path: /no/where, value: @@}]")},
		"a patch that is no YAML":  {"kustomization.yaml": patch("- op: add\n value: @@")},
		"a patch without a match":  {"kustomization.yaml": with("patches: [{path: p.yaml}]\n"), "p.yaml": strings.Replace(secretHead, "login", "other", 1) + "stringData: {a: @@}\n"},
		"a remote base":            {"kustomization.yaml": "resources: ['https://oauth2:@@@git.example.com/a/b.git//c']\n"},
	}
}

func formatsOf(command string) []string {
	if command == "check" {
		return []string{"text", "json", "gitlab", "markdown"}
	}
	return []string{"text", "json"}
}

func TestNoCommandShowsASecretOfTheRepository(t *testing.T) {
	t.Parallel()
	cases := secretKustomizations()
	for name, text := range secretFiles() {
		cases[name] = files{"login.yaml": text}
	}
	for name, planted := range cases {
		for file, text := range planted {
			planted[file] = strings.ReplaceAll(text, "@@", marker)
		}
		for _, s := range []stage{agentStage(), argoStage(), fluxStage()} {
			t.Run(name+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				run := s.open(t, planted)
				for _, command := range s.commands {
					for _, format := range formatsOf(command) {
						output, code := run(command + " -o " + format)
						requireNoMarker(t, command+" -o "+format, output)
						if code > 2 || strings.Contains(output, "goroutine ") || strings.Contains(output, "--help") {
							t.Errorf("%s did not run:\n%s", command, output)
						}
					}
				}
			})
		}
	}
}

func TestNoTokenReachesTheOutputOrAMergeRequest(t *testing.T) {
	t.Parallel()
	server := gitlabtest.New(t, gitlabtest.Options{})
	withToken := strings.Replace(server.URL, "://", "://oauth2:"+marker+"@", 1)
	project := server.AddProject("iac/kubernetes", gitlabtest.Files(files{
		".gitlab/agents/prod/config.yaml": "# From " + withToken + "\ngitops:\n  manifest_projects:\n    - id: iac/kubernetes\n      paths: [{glob: 'k8s/**'}]\n",
		"k8s/shop/login.yaml":             secretHead + "stringData:\n  a: " + marker + "\n",
		"README.md":                       "Clone " + withToken + "/iac/kubernetes.git, and see [the login](k8s/shop/login.yaml).\n",
	}))
	checkout := project.Clone()
	for _, command := range []string{
		"migrate --dry-run", "migrate", "check --against main", "scan iac --gitlab-url " + withToken,
		"migrate --dry-run " + withToken + "/iac/kubernetes.git", "check " + withToken + "/iac/missing.git",
		"migrate --gitlab-url " + withToken + "/%zz", "status " + withToken + "/iac/kubernetes.git?private_token=" + marker,
	} {
		for _, token := range []string{gitlabtest.Token, marker} {
			for _, format := range formatsOf(command) {
				output, _ := runIn(t, checkout, token, append(strings.Fields(command), "-o", format)...)
				requireNoMarker(t, command, output)
			}
		}
	}
	if requests := project.MergeRequests(); len(requests) != 1 {
		t.Errorf("merge requests: %+v", requests)
	} else {
		requireNoMarker(t, "the merge request", requests[0].Title+requests[0].Description+project.Git("log", migrationBranch))
	}
	patch, _ := runIn(t, checkout, gitlabtest.Token, "migrate", "--dry-run", "-o", "patch")
	requireContains(t, patch, withToken)
}

func requireNoMarker(t *testing.T, what, output string) {
	t.Helper()
	inBytes := strings.Trim(fmt.Sprintf("%d", []byte(marker)), "[]")
	for line := range strings.Lines(output) {
		for _, form := range []string{marker, inBytes, base64.RawStdEncoding.EncodeToString([]byte(marker))} {
			if strings.Contains(line, form) {
				t.Errorf("%s shows the marker: %s", what, line)
			}
		}
	}
}

func TestAClosedPipeLeavesNoClone(t *testing.T) {
	t.Parallel()
	_, project := exampleProject(t, gitlabtest.Options{})
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()

	temporary := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "agent2flux", "migrate", "--dry-run", project.URL())
	cmd.Env = append(gitlabtest.GitEnv(), "HOME="+t.TempDir(), "TMPDIR="+temporary, "GITLAB_TOKEN="+gitlabtest.Token)
	cmd.Stdout, cmd.Stderr = writer, writer
	if err := cmd.Run(); err != nil {
		t.Error(err)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("%v is left (%v)", left, err)
	}
}
