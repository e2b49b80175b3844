package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// SEED and MUTANTS choose other mutants, and -v lists each one that the validator misses.
func TestTheValidatorAgreesWithTheServer(t *testing.T) {
	t.Parallel()
	const crds, workloads, others = "testdata/valid-crds.yaml", "testdata/valid-workloads.yaml", "testdata/valid-others.yaml"
	l := lab.New(t, gitlabtest.Files(files{"README.md": "Unused.\n"}))
	l.InstallFluxCRDs()
	l.InstallCRDs(l.File(readText(t, crds)))
	l.Run("kubectl", "create", "namespace", "store")
	server := l.DryRunner()
	corpus := parseObjects(t, readText(t, workloads)+"---\n"+readText(t, others))
	validator := validate.New(parseObjects(t, readText(t, crds)))
	for _, object := range corpus {
		requireEqual(t, "what Flux does to the valid "+object.ID().String(), harmTo(server, object), "")
		requireEqual(t, "the faults of the valid "+object.ID().String(), validator.Check(object), nil)
	}

	mutants := mutate(corpus, uint64(numberFromEnv(t, "SEED", 1)), numberFromEnv(t, "MUTANTS", 3000))
	scopes := manifest.NewScopes(nil)
	for i, m := range mutants {
		mutants[i].Object = scopes.Place(m.Object, "store") // The validator gets objects in their final namespace.
	}
	harm := make([]string, len(mutants))
	try := func(chosen func(int) bool) {
		var group errgroup.Group
		group.SetLimit(4)
		for i, m := range mutants {
			if chosen(i) {
				group.Go(func() error { harm[i] = harmTo(server, m.Object); return nil })
			}
		}
		must(t, group.Wait())
	}
	try(func(int) bool { return true })
	l.Run("kubectl", "apply", "--server-side", "--field-manager=installer",
		"--filename="+l.File(readText(t, workloads)), "--filename="+l.File(readText(t, others)))
	try(func(i int) bool { return mutants[i].overLive && harm[i] == "" })

	requireAgreement(t, validator, mutants, harm)
}

// harmTo says how Flux rejects or alters an object, or returns "" if the server would store what a plain apply gives.
func harmTo(server lab.DryRunner, object manifest.Object) string {
	// A controller may write to a live object between the two requests, so a difference must show three times.
	for range 3 {
		byFlux, err := server.AsFlux(object.Fields)
		if err != nil {
			return "rejected: " + err.Error()
		}
		asWritten, err := server.AsWritten(object.Fields)
		if err != nil {
			return "altered, since a plain apply is refused: " + err.Error()
		}
		if byFlux == asWritten {
			return ""
		}
	}
	return "altered"
}

func requireAgreement(t *testing.T, validator *validate.Validator, mutants []mutant, harm []string) {
	t.Helper()
	harmed, missed, falseBlockers := 0, 0, 0
	missesBy := map[string]int{}
	for i, m := range mutants {
		faults := validator.Check(m.Object)
		isBlocked := slices.ContainsFunc(faults, func(f validate.Fault) bool {
			// A dry run hides two harms: a number that overflows its field is stored as another, and no node port is allocated.
			isHidden := strings.HasSuffix(m.edit, fmt.Sprint(1<<40)) || strings.HasSuffix(f.Field(), "odePort")
			return f.Kind == validate.Invalid && !isHidden || f.Kind == validate.Unknown || f.Kind == validate.Missing ||
				f.Kind == validate.ServerSet
		})
		switch {
		case harm[i] == "" && isBlocked:
			falseBlockers++
			t.Errorf("false blocker: %s\n\t%+v", m.edit, faults)
		case harm[i] != "" && len(faults) == 0:
			missed++
			missesBy[m.operator]++
			t.Logf("missed: %s\n\t%.400s", m.edit, harm[i])
		}
		if harm[i] != "" {
			harmed++
		}
	}
	var misses []string
	for _, name := range slices.Sorted(maps.Keys(missesBy)) {
		misses = append(misses, fmt.Sprintf("%s: %d", name, missesBy[name]))
	}
	found := 100 * float64(harmed-missed) / float64(harmed)
	t.Logf("%d mutants, %d rejected or altered, %d found (%.1f%%), %d false blockers; misses by operator: %q",
		len(mutants), harmed, harmed-missed, found, falseBlockers, misses)
	if len(mutants) < 300 || min(harmed, len(mutants)-harmed) < len(mutants)/5 {
		t.Errorf("%d harmed of %d mutants are too few on one side to tell", harmed, len(mutants))
	}
	if found < 90 {
		t.Errorf("the validator finds %.1f%% of what Flux rejects or alters, want at least 90%%", found)
	}
}

func readText(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	return string(text)
}

func parseObjects(t *testing.T, text string) []manifest.Object {
	t.Helper()
	file, err := manifest.Parse("corpus.yaml", []byte(text))
	must(t, err)
	return file.Objects
}

func numberFromEnv(t *testing.T, name string, fallback int) int {
	t.Helper()
	number, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(fallback)))
	must(t, err)
	return number
}
