package gitlabagent_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

func oversized() filetree.Entry {
	return filetree.Entry{Mode: 0o644, Read: func() ([]byte, error) { return nil, filetree.ErrTooLarge }}
}

func file(text string) filetree.Entry { return filetree.Bytes(0o644, []byte(text)) }

func TestReadAgents(t *testing.T) {
	agents, err := gitlabagent.ReadAgents(filetree.New(map[string]filetree.Entry{
		".gitlab/agents/prod/config.yaml":    file(entry),
		".gitlab/agents/prod/config-old.yml": file(entry),
		".gitlab/agents/prod/dump.yaml":      oversized(),
		".gitlab/agents/prod-ci/config.yaml": file(""),
		".gitlab/agents/dev/config.yml":      file(entry),
		".gitlab/agents/huge/config.yaml":    oversized(),
		".gitlab/agents/config.yaml":         file(chart),
		".gitlab/ci/deploy.yml":              file("gitops:\n  script: [make]\n"),
	}))
	var got []string
	for _, agent := range agents {
		summary := []string{agent.Name, strconv.FormatBool(agent.Deploys())}
		for _, f := range agent.Findings {
			summary = append(summary, string(f.Code))
		}
		got = append(got, strings.Join(summary, " "))
	}
	want := []string{"NAME true config-misnamed", "dev true config-misnamed", "huge true past-limits", "prod true config-ignored", "prod-ci false"}
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q (error: %v), want %q", got, err, want)
	}
	requireOne(t, agents[1].Findings, "config-misnamed:1 config.yml is not a name that the agent reads…fix: rename it to .gitlab/agents/dev/config.yaml if…")
}

type removal struct {
	name, config, want string
	kept               bool
}

func removals() []removal {
	const access = "# CI keeps this\nci_access:\n    projects: [{id: é/b}] # why\n    enabled: yes\n"
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	return []removal{
		{"first", "# header\n" + entry + "    # - glob: old\n\n" + access, "# header\n\n" + access, true},
		{"last", access + entry + "# footer\n", access + "# footer\n", true},
		{"only", entry, "", true},
		{"absent", access, access, true},
		{"null", "gitops:\n" + access, access, true},
		{"twice", entry + access + entry, access, true},
		{"quoted", `"gitops": {}` + "\n" + access, access, true},
		{"BOM and CRLF", "\uFEFF" + crlf(entry+access), "\uFEFF" + crlf(access), true},
		{"no final newline", access + strings.TrimSpace(entry), strings.TrimSpace(access), true},
		{"between markers", "---\n" + access + entry + "...\n", "---\n" + access + "...\n", true},
		{"before a second document", access + entry + "---\nnotes: x\n", access + "---\nnotes: x\n", true},
		{"JSON", "{\n\t\"gitops\": {},\n\t\"flux\": {}\n}\n", "{\n\t\"flux\": {}\n}\n", true},
		{"anchor used outside", projects + "  - id: &id a/b\nci_access:\n  projects: [{id: *id}]\n", "ci_access:\n  projects:\n    - id: a/b\n", false},
	}
}

func TestRemoveGitOps(t *testing.T) {
	for _, c := range removals() {
		if got, kept, err := gitlabagent.RemoveGitOps([]byte(c.config)); err != nil || string(got) != c.want || kept != c.kept {
			t.Errorf("%s:\n got %q, %t (error: %v)\nwant %q, %t", c.name, got, kept, err, c.want, c.kept)
		}
	}
}

// FuzzParseConfig checks that any config gives findings with real lines, and that RemoveGitOps keeps every other key.
func FuzzParseConfig(f *testing.F) {
	for _, c := range faultyConfigs() {
		f.Add([]byte(c.config))
	}
	for _, c := range removals() {
		f.Add([]byte(c.config))
	}
	f.Add([]byte(entry + "    paths:\n    - glob: '/a/**/[a-c]?.{yaml,y*}'\n    - glob: ./b\\*\n"))
	tree := filetree.FromStrings(map[string]string{"a/b/c1.yaml": configMap("a"), ".a/b.yml": "", "b": "text"})
	f.Fuzz(func(t *testing.T, config []byte) {
		agent := gitlabagent.ParseConfig(configPath, config)
		for _, entry := range agent.Entries {
			selection, err := entry.Read(tree, nil)
			if err != nil {
				t.Fatal(err)
			}
			agent.Findings.Add(selection.Findings...)
		}
		for _, found := range agent.Findings {
			if found.Line < 1 || found.Line > len(config) && found.File == configPath || found.Fix == "" {
				t.Fatalf("%q gives %+v", config, found)
			}
		}
		edited, _, err := gitlabagent.RemoveGitOps(config)
		if err != nil {
			if !agent.Findings.Blocked() {
				t.Fatalf("%q has no blocker, yet cannot be edited: %v", config, err)
			}
			return
		}
		want, ok := readAsAgent(config)
		delete(want, "gitops")
		if got, stillOK := readAsAgent(edited); ok && (!stillOK || !value.Equal(got, want)) {
			t.Fatalf("%q became %q", config, edited)
		}
	})
}

func readAsAgent(config []byte) (fields value.Map, ok bool) {
	text, err := yaml.YAMLToJSON(config)
	ok = err == nil && json.Unmarshal(text, &fields) == nil
	return fields, ok
}
