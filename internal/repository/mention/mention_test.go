package mention_test

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// twoEnvironments has an app and an add-on in prod, and an app in dev.
func twoEnvironments(more Files) Files {
	repo := Files{
		ProdConfig: Config("k8s/prod/**/*.yaml"), DevConfig: Config("k8s/dev/**/*.yaml"),
		"k8s/prod/web/a.yaml": ConfigMap("prod-a"), "k8s/prod/web/my db.sops.yaml": ConfigMap("prod-db"),
		"k8s/prod/cert-manager/c.yaml": ConfigMap("prod-c"), "k8s/dev/web/a.yaml": ConfigMap("dev-a"), "docs/guide.md": "",
	}
	maps.Copy(repo, more)
	return repo
}

func TestChangesGoOnMatchingNewFiles(t *testing.T) {
	RunScenarios(t, map[string]Scenario{"manifests beside code": {
		Repo: Files{
			ProdConfig: Config("services/*/k8s/*.yaml"), "services/api/k8s/d.yaml": ConfigMap("api"), "services/web/k8s/d.yaml": ConfigMap("web"),
			".gitlab-ci.yml": "job:\n  rules:\n    - changes: [services/**/*]\n    - changes: [services/api/**/*.yaml]\n",
		},
		Contains: Files{".gitlab-ci.yml": `["apps/prod/**/*"]` + "\n    - changes: " + `["apps/prod/api/**/*.yaml"]`},
	}})
}

func TestMovedPathsAreUpdated(t *testing.T) {
	for name, test := range map[string]struct{ file, before, after, left string }{
		"changes in a block": {
			file:   ".gitlab-ci.yml",
			before: ".paths: &paths\n  - k8s/prod/**/* # why\n  - 'docs/*'\njob:\n  rules:\n    - changes: {paths: *paths}\n    - changes: *paths\n",
			after:  ".paths: &paths\n  - \"apps/prod/**/*\"\n  - \"infrastructure/prod/**/*\" # why\n  - 'docs/*'\n",
		},
		"changes of both environments, with CRLF": {
			file: ".gitlab/ci/lint.yml", before: "\ufeffjob:\r\n  only:\r\n    changes:\r\n      - 'k8s/*/web/*.yaml'\r\n",
			after: "    changes:\r\n      - 'apps/*/web/*.yaml'\r\n",
		},
		"changes that would become many": {
			file: ".gitlab-ci.yml", before: "job:\n  rules:\n    - changes:\n" + strings.Repeat("        - other\n", 49) + "        - k8s/prod/**/*\n",
			after: "        - other\n        - \"{apps,infrastructure}/prod/**/*\"\n",
		},
		"changes through a variable": {
			file: ".gitlab-ci.yml", before: "variables:\n  K8S_DIR: k8s\njob:\n  rules:\n    - changes: [$K8S_DIR/dev/**/*]\n",
			after: `    - changes: ["apps/dev/**/*"]`,
			left:  ".gitlab-ci.yml:2: This mentions k8s/, which moves to apps/dev/web, apps/prod/web and infrastructure/prod/cert-manager.",
		},
		"a path after a cd": {
			file: ".gitlab-ci.yml", before: "job:\n  script:\n    - cd other\n    - cat k8s/dev/web/a.yaml $CI_PROJECT_DIR/k8s/dev/web/a.yaml\n",
			after: "    - cat k8s/dev/web/a.yaml $CI_PROJECT_DIR/apps/dev/web/a.yaml\n",
			left:  ".gitlab-ci.yml:4: This mentions k8s/dev/web/a.yaml, which moves to apps/dev/web/a.yaml.",
		},
		"a pipeline with other line ends": {
			file: ".gitlab-ci.yml", before: "job:\r  rules:\r    - changes: [k8s/other]\r", left: ".gitlab-ci.yml:1: This file has line ends other than LF or CRLF, so any paths in it are not updated.",
		},
		"CODEOWNERS in UTF-16": {
			file: "CODEOWNERS", before: "\xff\xfek\x008\x00s\x00/\x00", left: "CODEOWNERS:1: This file is not in UTF-8, so any paths in it are not updated.",
		},
		"changes that need nothing": {file: ".gitlab-ci.yml", before: "job: {rules: [{changes: ['**/*.yaml']}]}\n"},
		"paths with one new place": {
			file:   ".gitlab-ci.yml",
			before: "job:\n  script:\n    - yq . $CI_PROJECT_DIR/k8s/dev/web/a.yaml ./k8s/prod/web/*.yaml\n    - kubectl diff -f k8s/dev/web/a.yaml\n",
			after:  "    - yq . $CI_PROJECT_DIR/apps/dev/web/a.yaml ./apps/prod/web/*.yaml\n    - kubectl diff -f apps/dev/web/a.yaml\n",
		},
		"a folder with two new places, and one that kubectl reads": {
			file: ".gitlab-ci.yml", before: "job:\n  script:\n    - yamllint k8s/prod\n    - kubectl diff -f k8s/dev/web\n",
			left: ".gitlab-ci.yml:3: This mentions k8s/prod/, which moves to apps/prod/web and infrastructure/prod/cert-manager. See also line 4.",
		},
		"Renovate's expressions": {
			file: "renovate.json", before: `{"kubernetes": {"fileMatch": ["^k8s/prod/.+\\.yaml$", "^other/"]}}`,
			after: `["^apps/prod/.+\\.yaml$", "^infrastructure/prod/.+\\.yaml$", "^other/"]`,
		},
		"Renovate in JSON5": {
			file:   ".gitlab/renovate.json5",
			before: "{\n  managerFilePatterns: ['/k8s\\\\/dev\\\\/.*/'],\n  ignorePaths: [\n    // 'k8s/prod/**'\n    'k8s/dev/**',\n  ],\n}\n",
			after:  "[\"/apps\\\\/dev\\\\/.*/\"],\n  ignorePaths: [\n    // 'k8s/prod/**'\n    \"apps/dev/**\",\n  ],\n",
		},
		"SOPS": {
			file: ".sops.yaml", before: "creation_rules:\n  - path_regex: 'k8s/prod/.*\\.yaml'\n    age: prod\n  - path_regex: .*\n    age: dev\n",
			after: "  - path_regex: 'apps/prod/.*\\.yaml|infrastructure/prod/.*\\.yaml'\n    age: prod\n  - path_regex: .*\n",
		},
		"SOPS, where an earlier rule would win": {
			file: ".sops.yaml", before: "creation_rules:\n  - path_regex: ^apps/\n  - path_regex: sops\n",
			left: ".sops.yaml:3: This rule is the first to match k8s/prod/web/my db.sops.yaml, but not apps/prod/web/my db.sops.yaml.",
		},
		"SOPS with a rule for all": {file: ".sops.yaml", before: "creation_rules: [{age: all}]\n"},
		"Renovate's negations": {
			file: "renovate.json", before: `{"matchFileNames": ["k8s/dev/**", "!k8s/dev/web/**"]}`, after: `["apps/dev/**", "!apps/dev/web/**"]`,
		},
		"a pattern that catches moved files": {
			file: "renovate.json", before: `{"ignorePaths": ["apps/**"]}`,
			left: "renovate.json:1: This has the pattern apps/**, which now also matches apps/dev/web/a.yaml.",
		},
		"an owner's pattern past the limits": {
			file: "CODEOWNERS", before: "/k8s/dev/web/" + strings.Repeat("*-", 9) + " @a\n",
			left: "CODEOWNERS:1: This has a pattern that was not tried on the moved files, because it has * more than 4 times in one name.",
		},
		"another project's paths": {file: ".gitlab-ci.yml", before: "include:\n  - project: a/b\n    file:\n      - k8s/dev/web/a.yaml\n"},
		"a folder that reaches kubectl by a variable": {
			file: ".gitlab-ci.yml", before: "variables:\n  DIR: k8s/dev/web\njob:\n  script:\n    - kubectl diff -f $DIR\n    - git add k8s\n",
			left: ".gitlab-ci.yml:2: This mentions k8s/dev/web/, which moves to apps/dev/web. See also line 6.",
		},
		"owners of files that come later": {
			file: "CODEOWNERS", before: "/k8s/prod/**/*.sops.yaml @sec\n/k8s/prod/cert-manager/ @pki",
			after: "/apps/prod/**/*.sops.yaml @sec\n\n/infrastructure/prod/cert-manager/ @pki\n/clusters/prod/",
		},
		"links in HTML": {file: "README.md", before: `<a href="k8s/dev/web/a.yaml">a</a>`, after: `<a href="apps/dev/web/a.yaml">`},
		"links": {
			file:   "docs/guide.md",
			before: "[a](../k8s/dev/web/a.yaml#L2) [b][b] `[c](/k8s/dev/web)` [d](https://x.example/k8s/dev/web) [e](../k8s/prod/web/my%20db.sops.yaml)\n\n[b]: /k8s/prod/web/\n",
			after:  "[a](../apps/dev/web/a.yaml#L2) [b][b] `[c](/k8s/dev/web)` [d](https://x.example/k8s/dev/web) [e](../apps/prod/web/my%20db.sops.yaml)\n\n[b]: /apps/prod/web/\n",
		},
		"a link to a folder that is split": {
			file: "README.md", before: "[prod](k8s/prod)\n", left: "README.md:1: This links to k8s/prod, which has no one new place.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := Migrated(t, twoEnvironments(Files{test.file: test.before}), migration.Options{})
			got := FilesOf(t, result.Tree)[test.file]
			if test.after == "" && got != test.before || !strings.Contains(got, test.after) {
				t.Errorf("got\n%s\nwant\n%s", got, test.after)
			}
			var left []string
			isListed := false
			for _, f := range result.Findings {
				isListed = isListed || f.Code == finding.PathUpdated && f.File == test.file
				if f.Code == finding.PathMoves {
					left = append(left, f.String()+": "+f.Message)
				}
			}
			if strings.Join(left, "\n") != test.left || isListed != (test.after != "") {
				t.Errorf("findings:\n%s", Describe(result.Findings))
			}
			untouched := Migrated(t, twoEnvironments(Files{test.file: test.before}), migration.Options{NoRewrite: true})
			if got := FilesOf(t, untouched.Tree)[test.file]; got != test.before {
				t.Errorf("with --no-rewrite:\n%s", got)
			}
		})
	}
}

func TestAMovedReadmeKeepsItsLinks(t *testing.T) {
	repo := twoEnvironments(Files{"k8s/prod/web/README.md": "[a](a.yaml) [c](../cert-manager/c.yaml) [guide](../../../docs/guide.md)\n"})
	result := Migrated(t, repo, migration.Options{Layout: layout.Options{AppsDir: "flux/apps"}})
	const want = "[a](a.yaml) [c](../../../../infrastructure/prod/cert-manager/c.yaml) [guide](../../../../docs/guide.md)\n"
	at := slices.IndexFunc(result.Changes, func(c change.Change) bool { return c.From == "k8s/prod/web/README.md" })
	if at < 0 || string(result.Changes[at].New) != want {
		t.Errorf("got %q", FilesOf(t, result.Tree)["flux/apps/prod/web/README.md"])
	}
}

// approvers reads a CODEOWNERS file as GitLab's manual says, and shares no code with the product. It maps sections to owners.
func approvers(codeowners, file string) map[string]string {
	owners, excluded := map[string]string{}, map[string]bool{}
	section, defaults := "", ""
	for line := range strings.Lines(codeowners) {
		fields := strings.Fields(strings.ReplaceAll(line, `\ `, "\x00"))
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		named := strings.Join(fields[1:], " ")
		if heading, ok := strings.CutPrefix(strings.TrimPrefix(fields[0], "^"), "["); ok {
			section, _, _ = strings.Cut(strings.ToLower(heading), "]")
			defaults = named
			continue
		}
		pattern, excludes := strings.CutPrefix(fields[0], "!")
		if !strings.HasPrefix(pattern, "/") {
			pattern = "/**/" + pattern
		}
		if strings.HasSuffix(pattern, "/") {
			pattern += "**/*"
		}
		expression := strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*`, `[^/]*`, "\x00", " ").Replace(regexp.QuoteMeta(pattern))
		if regexp.MustCompile("^" + expression + "$").MatchString("/" + file) {
			owners[section], excluded[section] = cmp.Or(named, defaults), excluded[section] || excludes
		}
	}
	maps.DeleteFunc(owners, func(section, named string) bool { return excluded[section] || named == "" })
	return owners
}

func TestEveryMovedFileKeepsItsOwners(t *testing.T) {
	patterns := []string{
		"*", "*.yaml", "*.sops.yaml", "/k8s/", "/k8s/prod/", "/k8s/prod/**/*.yaml", "/k8s/*/web/", "k8s/dev/", "web/", "/k8s/prod/web/a.yaml",
		`/k8s/prod/web/my\ db.sops.yaml`, "/k8s/prod/**", "/k8s/prod", "/apps/", "/apps/prod/", "/docs/", "!/k8s/dev/", "!*.sops.yaml",
	}
	headings := []string{"[Ops] @ops", "[ops]", "^[Optional] @fans", "[Security][2] @sec @audit", "# a note", ""}
	rule := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(patterns).Draw(t, "pattern") + rapid.SampledFrom([]string{"", " @a", "\t@b @c", " d@example.com"}).Draw(t, "owners")
	})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.OneOf(rule, rule, rapid.SampledFrom(headings)), 1, 8).Draw(t, "lines")
		before := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline"))
		result := Migrated(t, twoEnvironments(Files{"CODEOWNERS": before}), migration.Options{})
		after := FilesOf(t, result.Tree)["CODEOWNERS"]
		pairs := map[string]string{"docs/guide.md": "docs/guide.md", ProdConfig: ProdConfig}
		for _, c := range result.Changes {
			if c.Action == change.Move {
				pairs[c.From] = c.Path
			}
		}
		if len(pairs) != 6 {
			t.Fatalf("the moves are %v", pairs)
		}
		for from, to := range pairs {
			if was, is := approvers(before, from), approvers(after, to); !maps.Equal(was, is) {
				t.Fatalf("%s had %v, and %s has %v in:\n%s", from, was, to, is, after)
			}
		}
		// dev has one manifest, so its owners are beyond doubt.
		for _, name := range []string{"clusters/dev/web.yaml", "apps/dev/web/kustomization.yaml"} {
			for section, owners := range approvers(before, "k8s/dev/web/a.yaml") {
				if got := approvers(after, name)[section]; got != owners {
					t.Fatalf("%s has %q in [%s], want %q, in:\n%s", name, got, section, owners, after)
				}
			}
		}
	})
}

func TestOwnersCoverLaterFilesOfAnEnvironment(t *testing.T) {
	const before = "* @all\n\n[Prod][2] @sre\n/k8s/prod/\n\n[Docs]\n/docs/ @writers\n"
	const want = "* @all\n\n[Prod][2] @sre\n/k8s/prod/\n/apps/prod/\n/infrastructure/prod/\n/clusters/prod/\n\n[Docs]\n/docs/ @writers\n"
	result := Migrated(t, twoEnvironments(Files{".gitlab/CODEOWNERS": before}), migration.Options{})
	if got := FilesOf(t, result.Tree)[".gitlab/CODEOWNERS"]; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestADeletedDuplicateIsNoLongerLinked(t *testing.T) {
	repo := twoEnvironments(Files{"k8s/dev/a/again.yaml": ConfigMap("dev-a"), "README.md": "[it](k8s/dev/a/again.yaml)", "run.sh": "cat k8s/dev/a/again.yaml"})
	got := Describe(Migrated(t, repo, migration.Options{}).Findings)
	if !strings.Contains(got, "path-moves README.md:1") || !strings.Contains(got, "again.yaml, which is deleted as a duplicate") {
		t.Errorf("got\n%s", got)
	}
}

func TestAFoldersRuleBecomesFolderRules(t *testing.T) {
	repo := Files{"CODEOWNERS": "* @platform\n/k8s/*/web/ @web\n"}
	repo[ProdConfig] = "gitops: {manifest_projects: [{paths: [{glob: k8s/eu/**}, {glob: k8s/us/**}]}]}\n"
	for _, name := range []string{"eu/web/a", "eu/web/b", "eu/db/a", "us/web/a", "us/web/b", "us/db/a"} {
		repo["k8s/"+name+".yaml"] = ConfigMap(strings.ReplaceAll(name, "/", "-"))
	}
	owners := FilesOf(t, Migrated(t, repo, migration.Options{}).Tree)["CODEOWNERS"]
	if !strings.Contains(owners, "\n/apps/prod/eu-web/ @web\n/apps/prod/us-web/ @web\n") || strings.Contains(owners, "a.yaml") {
		t.Error(owners)
	}
}

func TestAnEnvironmentsFolderDoesNotGoToOneAppsTeam(t *testing.T) {
	repo := Files{"CODEOWNERS": "/k8s/ @platform\n/k8s/*/api/ @api\n"}
	repo[ProdConfig] = "gitops: {manifest_projects: [{paths: [{glob: k8s/eu/**}, {glob: k8s/us/**}]}]}\n"
	for _, name := range []string{"eu/api/a", "eu/api/b", "eu/web/a", "us/api/a", "us/api/b", "us/web/a"} {
		repo["k8s/"+name+".yaml"] = ConfigMap(strings.ReplaceAll(name, "/", "-"))
	}
	owners := FilesOf(t, Migrated(t, repo, migration.Options{}).Tree)["CODEOWNERS"]
	if !strings.Contains(owners, "\n/clusters/prod/ @platform\n") || strings.Contains(owners, "/prod/ @api") ||
		strings.Count(owners, "/apps/prod/eu-api/ @api") != 1 {
		t.Error(owners)
	}
}
