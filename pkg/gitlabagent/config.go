package gitlabagent

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const defaultGlob = "**/*.{yaml,yml,json}"

func gitopsKeys() []string { return []string{"manifest_projects", "charts"} }
func refKeys() []string    { return []string{"branch", "tag", "commit"} }

func entryKeys() []string {
	return []string{"id", "ref", "default_namespace", "paths", "reconcile_timeout", "dry_run_strategy", "prune",
		"prune_timeout", "prune_propagation_policy", "inventory_policy", "resource_inclusions", "resource_exclusions"}
}

var (
	// oddIndent matches the spaces that come with text from a web page, except before a comment.
	oddIndent  = regexp.MustCompile(`(?m)^ *[^\P{Zs} ]\p{Zs}*[^\s\p{Zs}#]`)
	gitopsLine = regexp.MustCompile(`(?m)^\x{FEFF}?\p{Zs}*gitops:`)
)

// ParseConfig reads the config at name, which is .gitlab/agents/AGENT/config.yaml.
// Whatever is wrong with it is among the agent's findings.
func ParseConfig(name string, data []byte) Agent {
	agent := Agent{Name: path.Base(path.Dir(name)), ConfigPath: name}
	if at := oddIndent.FindIndex(data); at != nil && gitopsLine.Match(data) {
		line := 1 + bytes.Count(data[:at[0]], []byte("\n"))
		agent.Findings.Add(finding.ConfigInvalid.At(finding.Position{File: name, Line: line},
			"This line is indented with no-break spaces, which YAML takes for part of a key.%s", rejected).
			WithFix("replace them with plain spaces, on each line"))
		return agent
	}
	val, root, err := yamledit.Decode(data)
	if syntax, ok := errors.AsType[*yamledit.Error](err); ok {
		agent.Findings.Add(unreadable(name, syntax))
		return agent
	}
	config := field{file: name, root: root, findings: &agent.Findings, value: val}
	checkTopLevel(config)
	agent.Findings.Add(unreadSections(name, data, yamledit.Line(root))...)
	gitops := config.key("gitops")
	gitops.keys(gitopsKeys(), "gitops: {manifest_projects: [...]}")
	firstWithID := map[string]finding.Position{}
	for _, item := range gitops.key("manifest_projects").items("- id: group/project") {
		if !item.keys(entryKeys(), "- id: group/project") {
			continue
		}
		entry := parseEntry(item)
		id := fmt.Sprint(item.key("id").value) // The agent compared ids as written.
		if first, twice := firstWithID[id]; twice {
			agent.Findings.Add(finding.DuplicateProject.At(entry.Position,
				"This project is also the entry on line %d. "+
					"The agent rejects such a list, so Flux might deploy things for the first time.",
				first.Line))
		} else {
			firstWithID[id] = entry.Position
		}
		agent.Entries = append(agent.Entries, entry)
	}
	agent.Charts = parseCharts(gitops.key("charts"))
	return agent
}

func unreadable(name string, syntax *yamledit.Error) finding.Finding {
	at := finding.Position{File: name, Line: syntax.Line}
	switch {
	case errors.Is(syntax, yamledit.ErrLimit):
		return finding.PastLimits.At(at, "This config is refused because %s.", syntax.Reason).WithFix("simplify it")
	case errors.Is(syntax, yamledit.ErrUTF16):
		return finding.ConfigInvalid.At(at, "The config cannot be edited: %s.", syntax.Reason).
			WithFix("save it as UTF-8")
	default:
		return finding.ConfigInvalid.At(at, "The config is not valid YAML: %s.%s", syntax.Reason, rejected).
			WithFix("fix the YAML on or just above this line")
	}
}

// unreadSections finds gitops sections in documents after the one that starts on firstLine.
func unreadSections(name string, data []byte, firstLine int) finding.List {
	var findings finding.List
	docs, _ := yamledit.Split(data) // The agent did not mind what follows the first document.
	for _, doc := range docs {
		if doc.Line > firstLine && hasGitOps(doc.Text) {
			findings.Add(finding.ConfigInvalid.At(finding.Position{File: name, Line: doc.Line - 1},
				`The agent stops reading at this "---", so it never saw the gitops section below, `+
					`and Flux would deploy that for the first time.`).
				WithFix("join the parts into one document if the section should be deployed; otherwise delete it"))
			break
		}
	}
	return findings
}

// checkTopLevel judges only the keys that were evidently meant for GitOps.
func checkTopLevel(config field) {
	if _, ok := config.value.(value.Map); !ok && config.isSet() {
		config.mustBe("a mapping", "gitops: {manifest_projects: [...]}")
	}
	config.reportKeys([]string{"gitops"}, func(name string) bool {
		_, misspelt := words.Closest(name, []string{"gitops"})
		return misspelt || slices.Contains(gitopsKeys(), name) || slices.Contains(entryKeys(), name)
	})
}

func parseEntry(item field) Entry {
	entry := Entry{
		Position:         item.at(),
		Location:         Location{Project: parseProject(item.key("id")), Ref: parseRef(item.key("ref"))},
		DefaultNamespace: parseNamespace(item.key("default_namespace")),
		Prune:            item.key("prune").boolean(true),
		ReconcileTimeout: item.key("reconcile_timeout").duration(),
	}
	const example = "- glob: '/manifests/**/*.yaml'"
	paths := item.key("paths").items(example)
	for _, p := range paths {
		if p.keys([]string{"glob"}, example) {
			if pattern := p.key("glob").requiredText(example); pattern != "" {
				entry.Globs = append(entry.Globs, Glob{Pattern: pattern, Position: p.key("glob").at()})
				if err := globs.Check(pattern); err != nil {
					item.findings.Add(finding.PastLimits.At(p.key("glob").at(),
						"This glob is refused because %v.", err).
						WithFix("write it as several simpler ones"))
				}
			}
		}
	}
	if len(paths) == 0 {
		entry.Globs = []Glob{{Pattern: defaultGlob, Position: entry.Position}}
	}
	strategy := item.key("dry_run_strategy")
	if val := strategy.oneOf("none", "client", "server"); val == "client" || val == "server" {
		entry.DryRun = true
		item.findings.Add(finding.DryRunSuspended.At(strategy.at(),
			"The agent only tried these objects out, so their Kustomizations are suspended."))
	}
	policy := item.key("inventory_policy")
	inventoryPolicy := policy.oneOf("must_match", "adopt_if_no_inventory", "adopt_all")
	entry.Adopts = strings.HasPrefix(inventoryPolicy, "adopt")
	if inventoryPolicy == "must_match" || inventoryPolicy == "adopt_if_no_inventory" {
		item.findings.Add(finding.SettingDropped.At(policy.at(),
			"Flux takes over any object that Git names, so inventory_policy has no counterpart.").
			WithFix("run agent2flux status, which lists the objects that were never the agent's"))
	}
	reportLostSettings(item)
	return entry
}

// reportLostSettings names each setting that Flux has no counterpart for.
func reportLostSettings(item field) {
	if timeout := item.key("prune_timeout"); timeout.duration() != nil {
		item.findings.Add(finding.SettingDropped.At(timeout.at(),
			"Flux does not wait for pruned objects to go, so prune_timeout has no counterpart."))
	}
	switch policy := item.key("prune_propagation_policy"); policy.oneOf("foreground", "background", "orphan") {
	case "foreground":
		item.findings.Add(finding.SettingDropped.At(policy.at(),
			"Flux always prunes in the background, so prune_propagation_policy has no counterpart."))
	case "orphan":
		item.findings.Add(finding.OrphanPolicyLost.At(policy.at(),
			"When the agent pruned an object, it left the dependants, such as a Deployment's pods. "+
				"Flux deletes them too."))
	}
	for _, name := range []string{"resource_inclusions", "resource_exclusions"} {
		if filter := item.key(name); filter.isSet() {
			item.findings.Add(finding.ResourceFilter.At(filter.at(),
				"Only version 13 of the agent knew %s, and later ones reject the config. "+
					"Flux has no such filter, and would apply every kind in the files.", name))
		}
	}
}

var (
	projectPath = regexp.MustCompile(`^(?:\d+|[\w.+-]+(?:/[\w.+-]+)+)$`)
	// examplePath matches what GitLab's guides and templates put where the project belongs.
	examplePath = regexp.MustCompile(`(?i)^(?:path[/-]to[/-]|your[-_]|gitlab-org/cluster-integration/gitlab-agent$)`)
	decoration  = regexp.MustCompile(`^(?:\w+://[^/]+|git@[^:/]+:)?/*(.*?)(?:\.git)?/*(?::[\w-]+)?$`)
	credentials = regexp.MustCompile(`://[^/]*@`)
)

func parseProject(id field) string {
	if number, ok := id.value.(int64); ok && number > 0 {
		id.findings.Add(finding.ProjectIDUnquoted.At(id.at(),
			"An id must be a string, so this number needs quotes.%s", rejected))
		return strconv.FormatInt(number, 10)
	}
	written := id.text("")
	project := decoration.ReplaceAllString(strings.TrimSpace(written), "$1")
	meaning := project
	if !projectPath.MatchString(project) || examplePath.MatchString(project) {
		project, meaning = "", "this repository"
	}
	if project != written {
		id.findings.Add(finding.ProjectIDInvalid.At(id.at(),
			"%q is not the path or id of your project, so the agent never read it, "+
				"and Flux would deploy it for the first time. "+
				"It is taken to mean %s.",
			credentials.ReplaceAllString(written, "://"), meaning))
	}
	return project
}

func parseRef(ref field) Ref {
	ref.exactlyOneKey(refKeys(), "ref: {branch: main}")
	return Ref{Branch: ref.key("branch").text(""), Tag: ref.key("tag").text(""), Commit: ref.key("commit").text("")}
}

func parseNamespace(namespace field) string {
	name := namespace.text("default")
	if len(validation.IsDNS1123Label(name)) > 0 {
		namespace.findings.Add(finding.ConfigInvalid.At(namespace.at(),
			"%q cannot be the name of a Namespace, so the agent could not deploy there.", name).
			WithFix("use lower-case letters, digits and dashes"))
	}
	return name
}
