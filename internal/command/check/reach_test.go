package check_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/command/check"
	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	reviewed "gitlab.com/agent2flux/agent2flux/internal/proof/review"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const appCount = 6

// dice make repositories whose apps often share an object, a Namespace, a base or a variable.
type dice struct{ *rand.Rand }

func (d dice) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

// rarely returns one of the choices, and most often nothing.
func (d dice) rarely(oneIn int, choices ...string) string {
	if d.IntN(oneIn) > 0 {
		return ""
	}
	return d.oneOf(choices...)
}

func (d dice) object() string {
	head := func(apiVersion, kind string) string {
		return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s, namespace: %s}\n",
			apiVersion, kind, d.oneOf("web", "db", "vars", "my-web"), d.oneOf("shop", "blog", "default", "flux-system"))
	}
	unusual := d.rarely(6,
		head("v1", "Secret")+"stringData: {key: hunter2hunter2}\n",
		head("v1", "Endpoints"),
		head("a.example.com/v1", "Widget"),
		migrationtest.CRD("a.example.com", "Widget", "Namespaced"),
		head("v1", "ConfigMap")+"data: {a: '${colour}'}\n",
		"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: \"w\\x65b\", namespace: shop}\n",
		head("helm.toolkit.fluxcd.io/v2", "HelmRelease")+"spec: {interval: 5m, valuesFrom: [{kind: ConfigMap, name: vars}], "+
			"chartRef: {kind: OCIRepository, name: chart}}\n",
		"not: [a manifest\n",
	)
	if unusual != "" {
		return unusual
	}
	return d.oneOf(
		migrationtest.Namespace(d.oneOf("shop", "blog")),
		head("v1", "ConfigMap")+"data: {"+d.oneOf("colour: red", "colour: blue", "colour: 1", "values.yaml: a")+"}\n",
		head("v1", "Service")+"spec: {ports: [{port: "+d.oneOf("80", "81")+"}]}\n",
		head("v1", "PersistentVolumeClaim")+"spec: {accessModes: ["+d.oneOf("ReadWriteOnce", "ReadWriteMany")+
			"], resources: {requests: {storage: 1Gi}}}\n",
		head("apps/v1", "Deployment")+"spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, "+
			"spec: {containers: [{name: web, image: 'web:"+d.oneOf("1", "2")+"'}]}}}\n",
	)
}

func (d dice) kustomization() string {
	return "resources: [a.yaml, b.yaml" + d.rarely(4, ", ../../base") + "]\n" + d.rarely(3,
		"namePrefix: my-\n", "namespace: shop\n", "images: [{name: web, newTag: '3'}]\n",
		"configMapGenerator: [{name: vars, namespace: flux-system, literals: [colour=green], options: {disableNameSuffixHash: true}}]\n",
		"patches: [{target: {kind: Service}, patch: '[{\"op\": \"replace\", \"path\": \"/metadata/name\", \"value\": \"db\"}]'}]\n",
	)
}

func (d dice) fluxKustomization(app int) string {
	name := fmt.Sprint("app", app)
	var more []string
	if field := d.rarely(3,
		"prune: false", "targetNamespace: blog", "namePrefix: my-",
		fmt.Sprintf("dependsOn: [{name: app%d}]", d.IntN(appCount)),
		"healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: web, namespace: shop}]",
		"postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}",
	); field != "" {
		more = append(more, field)
	}
	return Flux(name, "apps/"+name, more...)
}

// write gives a file new contents, by its kind.
func (d dice) write(files Files, name string) {
	var app int
	switch _, err := fmt.Sscanf(name[strings.LastIndex(name, "/")+1:], "app%d.yaml", &app); {
	case err == nil:
		files[name] = d.fluxKustomization(app)
	case strings.HasPrefix(name, "apps/") && strings.HasSuffix(name, "kustomization.yaml"):
		files[name] = d.kustomization()
	case !strings.HasSuffix(name, "kustomization.yaml"):
		files[name] = d.object()
	}
}

func (d dice) repository() Files {
	files := Files{"base/kustomization.yaml": "resources: [a.yaml]\n"}
	d.write(files, "base/a.yaml")
	for app := range appCount {
		for _, format := range []string{
			"clusters/prod/app%d.yaml", "apps/app%d/a.yaml", "apps/app%d/b.yaml", "apps/app%d/kustomization.yaml",
		} {
			d.write(files, fmt.Sprintf(format, app))
		}
	}
	d.write(files, "clusters/dev/app0.yaml")
	return files
}

func (d dice) changed(files Files) Files {
	files, names := maps.Clone(files), slices.Sorted(maps.Keys(files))
	for range 1 + d.IntN(2) {
		name, other := d.oneOf(names...), d.oneOf(names...)
		switch d.IntN(10) {
		case 0:
			if !strings.HasPrefix(name, "clusters/dev") {
				delete(files, name)
			}
		case 1:
			files[fmt.Sprintf("apps/app%d/%s", d.IntN(appCount), d.oneOf("new.yaml", "kustomization.yml"))] = d.object()
		case 2:
			if strings.HasSuffix(name, "/a.yaml") && strings.HasSuffix(other, "/b.yaml") {
				files[name], files[other] = files[other], files[name]
			}
		default:
			d.write(files, name)
		}
	}
	return files
}

// identities leave out a finding's words, which may name a like object that only a full build knows of.
func identities(findings finding.List) []string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprint(f.Severity, " ", f.Code, " ", f.Position, " ", f.Subject))
	}
	return all
}

func TestAReviewFindsEveryEffectThatAFullBuildFinds(t *testing.T) {
	t.Parallel()
	const seeds = 200
	partial, withEffects := 0, 0
	for seed := range uint64(seeds) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		before := d.repository()
		after := d.changed(before)
		review := ReviewedWith(t, before, after, check.Options{})
		full := ReviewedWith(t, before, after, check.Options{BuildsAll: true})
		if full.Built.Unreached > 0 {
			t.Fatalf("seed %d: the full build skipped something", seed)
		}
		if !slices.EqualFunc(review.Reviews, full.Reviews, func(a, b reviewed.Review) bool { return reflect.DeepEqual(a.Objects, b.Objects) }) {
			t.Errorf("seed %d: the review has\n%v\nand a full build\n%v", seed, review.Reviews, full.Reviews)
		}
		// A build that fails makes what is missing less grave. The review does not know of one that it cannot reach.
		skipsBroken := review.Built.Built+review.Built.Unreached > full.Built.Built
		old, found := identities(Checked(t, RepositoryOf(t, before)).Findings), identities(review.Findings)
		effects := slices.DeleteFunc(identities(full.Findings), func(f string) bool { return slices.Contains(old, f) })
		for _, effect := range effects {
			isGraver := skipsBroken && slices.Contains(found, strings.Replace(effect, "warning", "blocker", 1))
			if !slices.Contains(found, effect) && !isGraver {
				t.Errorf("seed %d: the review misses %s", seed, effect)
			}
		}
		for _, f := range found {
			if !slices.Contains(identities(full.Findings), f) && !skipsBroken {
				t.Errorf("seed %d: a full build does not find %s", seed, f)
			}
		}
		if review.Built.Unreached > 0 && review.Environments[1].Unreached > 0 {
			partial++
			withEffects += min(1, len(effects))
		}
	}
	if partial < seeds/5 || withEffects < seeds/20 {
		t.Errorf("only %d reviews skipped an app, and %d of them had a new finding", partial, withEffects)
	}
}

func TestAnOutlineMadeWholeIsWhatAnEagerWalkBuilds(t *testing.T) {
	t.Parallel()
	for seed := range uint64(100) {
		repository := RepositoryOf(t, dice{rand.New(rand.NewPCG(seed, 1))}.repository())
		for _, c := range Checked(t, repository).Clusters {
			eager := c.Root.Build(build.Walker{Tree: repository.Base().Tree, FillsVariables: true})
			if !reflect.DeepEqual(c.Build().Objects(), eager.Objects()) {
				t.Errorf("seed %d: %s differs", seed, c.Name)
			}
		}
	}
}

func TestAReviewBuildsOnlyWhatTheChangeReaches(t *testing.T) {
	t.Parallel()
	inShop := func(name, data string) string {
		return strings.Replace(ConfigMap(name, data), "flux-system", "shop", 1)
	}
	before := Files{
		"clusters/prod/apps.yaml": Flux("web", "web") + Flux("db", "db") + Flux("spaces", "spaces"),
		"web/a.yaml":              inShop("web", "a: b"), "db/a.yaml": inShop("db", "a: b"),
		"spaces/a.yaml": migrationtest.Namespace("shop"),
	}
	for name, test := range map[string]struct {
		edit  Files
		built []string
	}{
		"a file that nothing reads":  {Files{"README.md": "Hello.\n"}, nil},
		"an edit":                    {Files{"web/a.yaml": inShop("web", "a: c")}, []string{"web", "spaces"}},
		"an object that another has": {Files{"web/b.yaml": inShop("db", "a: b")}, []string{"web", "db", "spaces"}},
		"a Namespace":                {Files{"spaces/a.yaml": migrationtest.Namespace("store")}, []string{"web", "db", "spaces"}},
	} {
		after := maps.Clone(before)
		maps.Copy(after, test.edit)
		review := ReviewedWith(t, before, after, check.Options{Strict: true})
		var built []string
		for _, app := range review.Environments[0].Apps {
			built = append(built, app.Name)
		}
		if !slices.Equal(built, test.built) || review.Built.Unreached != 3-len(built) {
			t.Errorf("%s: built %v, and counts %+v", name, built, review.Built)
		}
		if review.Failed() != (len(review.Findings) > 0) {
			t.Errorf("%s: failed is %t, with the findings %v", name, review.Failed(), review.Findings)
		}
	}
}
