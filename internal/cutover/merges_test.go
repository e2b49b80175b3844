package cutover_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// TestNoEditReachesAnotherObject plays MERGES repositories, with the seeds from SEED on.
// Whenever Git lands an edit without a conflict, each environment must deploy just what the edit's author meant.
func TestNoEditReachesAnotherObject(t *testing.T) {
	first, count := numberFromEnv(t, "SEED", 0), numberFromEnv(t, "MERGES", 6)
	outcomes := map[string]int{}
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprint("SEED=", seed), func(t *testing.T) {
			h := newHistory(t, seed, outcomes)
			for range 4 {
				h.editBeforeTheMerge()
				h.editBeforeTheRevert()
				h.editOnAnOldBranch()
			}
		})
	}
	t.Log(outcomes)
	for _, step := range []string{"merge", "squash", "rebase", "revert", "old branch"} {
		if count >= 6 && (outcomes[step+" is clean"] == 0 || outcomes[step+" conflicts"] == 0) {
			t.Errorf("no %s was clean, or none conflicted", step)
		}
	}
}

func numberFromEnv(t *testing.T, name string, otherwise int) int {
	if os.Getenv(name) == "" {
		return otherwise
	}
	number, err := strconv.Atoi(os.Getenv(name))
	must(t, err)
	return number
}

// history is a checkout with the tag start, and its migration on a branch.
type history struct {
	*testing.T
	*rand.Rand
	dir          string
	environments []string
	outcomes     map[string]int
}

func newHistory(t *testing.T, seed int, outcomes map[string]int) history {
	h := history{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 0)), outcomes: outcomes}
	h.environments = []string{"prod", "staging", "dev"}[:2+h.IntN(2)]
	h.dir = migratedCheckout(t, h.randomFiles())
	return h
}

func pick[T any](h history, choices ...T) T { return choices[h.IntN(len(choices))] }

func (h history) randomFiles() files {
	all := files{}
	for _, env := range h.environments {
		all[".gitlab/agents/"+env+"/config.yaml"] = agentConfig(env, "shared")
	}
	// Where objects name no namespace, their files are edited as they move.
	namespace := func() string { return pick(h, "shop", "shop", "") }
	for i := range 8 {
		name, space := fmt.Sprint("c", i), namespace()
		file := path.Join(pick(h, "web", "db"), pick(h, name, name, "config")+pick(h, ".yaml", ".yaml", ".json"))
		write := func(folder, name, version string) {
			all[path.Join("manifests", folder, file)] = configMap(file, space, name, version)
		}
		switch shape := h.IntN(8); shape {
		case 0:
			write("shared", name, "v1")
		case 1, 2: // Identical files, or files that differ in one line.
			for _, env := range h.environments {
				write(env, name, pick(h, "v1", "v1", "v2"))
			}
		case 3, 4: // Like files with unlike names.
			for _, env := range h.environments {
				write(env, name+env, pick(h, "v1", "v2"))
			}
		case 5: // Two objects in a file, one of which is defined again.
			dir := path.Join("manifests", pick(h, h.environments...))
			again := configMap(".yaml", space, name, "v1")
			all[path.Join(dir, "db", name+"-first.yaml")] = again + pick(h, "", "---\n"+configMap(".yaml", space, name+"b", "v1"))
			all[path.Join(dir, "web", name+"-last.yaml")] = configMap(".yaml", space, name, "v2")
		default:
			write(pick(h, h.environments...), name, "v1")
		}
	}
	for _, env := range h.environments {
		all["manifests/"+env+"/web/only.yaml"] = configMap(".yaml", "shop", "only-"+env, "v1")
	}
	return all
}

// edit commits one or two changes to the manifests below a folder.
func (h history) edit(folder string) {
	version := regexp.MustCompile(`\bv\d+-image\b`)
	for range pick(h, 1, 1, 2) {
		file := pick(h, kube.Manifests(h.tree(), folder, func(string) bool { return false })...)
		switch h.IntN(8) {
		case 0:
			must(h.T, os.Remove(filepath.Join(h.dir, file.Path)))
			h.editListing(file.Path, func(text string) string {
				return strings.Replace(text, "  - "+path.Base(file.Path)+"\n", "", 1)
			})
		case 1:
			name := fmt.Sprint("new", h.Uint32())
			h.write(path.Join(path.Dir(file.Path), name+".yaml"), configMap(".yaml", "shop", name, "v1"))
			h.editListing(file.Path, func(text string) string {
				return strings.Replace(text, "resources:\n", "resources:\n  - "+name+".yaml\n", 1)
			})
		default: // v1 and v2 can make the file identical to another.
			at := pick(h, version.FindAllIndex(file.Data, -1)...)
			h.write(file.Path, string(file.Data[:at[0]])+pick(h, "v1", "v2", "v3", "v4")+"-image"+string(file.Data[at[1]:]))
		}
	}
	gitlabtest.Commit(h, h.dir, "Edit", nil)
}

// editListing edits the kustomization.yaml beside a file, if there is one.
func (h history) editListing(beside string, edit func(string) string) {
	name := path.Join(path.Dir(beside), "kustomization.yaml")
	if data, err := os.ReadFile(filepath.Join(h.dir, name)); err == nil {
		h.write(name, edit(string(data)))
	}
}

func (h history) editBeforeTheMerge() {
	h.reset()
	h.edit("manifests")
	want := h.deployedByAgents()
	if way := pick(h, "merge", "squash", "rebase"); h.count(way, h.land(way)) {
		h.editAndRevert(h.compare(way, h.deployedByFlux(), want))
	}
}

func (h history) editBeforeTheRevert() {
	h.reset()
	h.land(pick(h, "merge", "squash", "rebase"))
	h.editAndRevert(nil)
}

// editAndRevert expects the agents to deploy the stranded objects too.
func (h history) editAndRevert(stranded versions) {
	migration := h.git("rev-parse", "HEAD")
	h.edit("apps")
	want := h.deployedByFlux()
	maps.Copy(want, stranded)
	if h.count("revert", h.try("revert", "--no-edit", "--mainline=1", migration)) {
		h.compare("revert", h.deployedByAgents(), want)
	}
}

func (h history) editOnAnOldBranch() {
	h.reset()
	h.git("checkout", "--quiet", "-B", "old")
	h.edit("manifests")
	want := h.deployedByAgents()
	h.git("checkout", "--quiet", "main")
	h.land(pick(h, "merge", "squash", "rebase"))
	spent, _ := spentGuards(h.T, h.dir, options{}, everything)
	for _, name := range spent {
		must(h.T, os.Remove(filepath.Join(h.dir, name)))
	}
	gitlabtest.Commit(h, h.dir, "Finalize", nil)
	if h.count("old branch", h.try("merge", "--no-edit", "old")) {
		h.compare("old branch", h.deployedByFlux(), want)
	}
}

// land brings the migration into main, and reports whether that was clean.
func (h history) land(way string) bool {
	switch way {
	case "merge":
		return h.try("merge", "--no-ff", "--no-edit", migrationBranch)
	case "squash":
		return h.try("merge", "--squash", migrationBranch) && h.try("commit", "--message=Squash")
	}
	h.git("checkout", "--quiet", "--detach", migrationBranch)
	if !h.try("rebase", "main") {
		h.git("rebase", "--abort")
		return false
	}
	return h.try("checkout", "-B", "main")
}

// try runs Git, and reports whether it met no conflict.
func (h history) try(args ...string) bool {
	settings := []string{"-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	settings = append(settings, pick(h, nil, []string{"-c", "merge.directoryRenames=false"})...)
	command := exec.Command("git", slices.Concat(settings, args)...)
	command.Dir, command.Env = h.dir, gitlabtest.GitEnv()
	output, err := command.CombinedOutput()
	if err != nil && !strings.Contains(string(output), "CONFLICT") {
		h.Fatalf("git %s: %v\n%s", args, err, output)
	}
	return err == nil
}

func (h history) count(step string, isClean bool) bool {
	if isClean {
		h.outcomes[step+" is clean"]++
	} else {
		h.outcomes[step+" conflicts"]++
	}
	return isClean
}

// compare lets a new object be missing, and returns those. Such a file stays in a folder that nothing reads.
func (h history) compare(step string, got, want versions) (stranded versions) {
	stranded = versions{}
	both := maps.Clone(got)
	maps.Copy(both, want)
	for object := range both {
		if got[object] == "" && strings.Contains(object, "/new") {
			stranded[object] = want[object]
		} else if got[object] != want[object] {
			h.Errorf("the %s was clean, and %s has %q in place of %q", step, object, got[object], want[object])
		}
	}
	if h.Failed() {
		h.Fatal(h.git("log", "--patch", "--unified=0", "--grep=^Edit"))
	}
	return stranded
}

// versions maps each environment/name to the image in that ConfigMap.
type versions map[string]string

func (v versions) add(env string, objects []manifest.Object) {
	for _, object := range objects {
		if object.ID().Kind == "ConfigMap" {
			v[env+"/"+object.ID().Name] = object.Text("data", "image")
		}
	}
}

func (h history) deployedByAgents() versions {
	deployed, tree := versions{}, h.tree()
	for _, env := range h.environments {
		for _, folder := range []string{env, "shared"} {
			for _, file := range kube.Manifests(tree, "manifests/"+folder, func(string) bool { return false }) {
				deployed.add(env, file.Objects)
			}
		}
	}
	return deployed
}

func (h history) deployedByFlux() versions {
	deployed, tree := versions{}, h.tree()
	for _, env := range h.environments {
		for _, ks := range (build.Walker{Tree: tree}).Build(fluxrepo.Planned("clusters/" + env).Kustomization).All() {
			// An app that has lost its last file does not build, and deploys nothing.
			deployed.add(env, ks.Objects)
		}
	}
	return deployed
}

func (h history) reset() {
	h.git("reset", "--quiet", "--hard")
	h.git("checkout", "--quiet", "-B", "main", "start")
}

func (h history) git(args ...string) string { return gitlabtest.Git(h, h.dir, args...) }

func (h history) write(name, text string) {
	file := filepath.Join(h.dir, name)
	must(h.T, os.MkdirAll(filepath.Dir(file), 0o755))
	must(h.T, os.WriteFile(file, []byte(text), 0o644))
}

func (h history) tree() *filetree.Tree {
	tree, err := filetree.Of(os.DirFS(h.dir))
	must(h.T, err)
	return tree
}
