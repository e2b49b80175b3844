package e2e

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// planter makes credentials of many shapes, under names that are on no list.
type planter struct {
	*rand.Rand
	// secrets are the parts of them that must not get out.
	secrets []string
}

func (p *planter) bytes(count int) []byte {
	data := make([]byte, count)
	for i := range data {
		data[i] = byte(p.UintN(256))
	}
	return data
}

func (p *planter) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *planter) passphrase() string {
	var phrase []string
	for range 3 + p.IntN(3) {
		phrase = append(phrase, p.pick("amber", "walrus", "pickle", "ladder", "comet", "violin", "harbour", "maple"))
	}
	return strings.Join(phrase, p.pick(" ", "-", "_"))
}

const shapes = 7

// credential returns the name and the value of one of the shapes. Only the last has a telling name.
func (p *planter) credential(shape int) (name, text string) {
	name = fmt.Sprint(p.pick("STRIPE", "MAILER", "UPSTREAM", "SLACK_HOOK"), len(p.secrets))
	format, key := "%s", hex.EncodeToString(p.bytes(6+p.IntN(20)))
	switch shape {
	case 0:
	case 1:
		key = base64.StdEncoding.EncodeToString(p.bytes(10 + p.IntN(30)))
	case 2:
		key = p.passphrase()
	case 3:
		format = "https://hooks.example.com/services/%s"
		key = base64.RawURLEncoding.EncodeToString(p.bytes(18))
	case 4:
		format = "postgres://shop:%s@db.example.com/shop"
	case 5:
		format = p.pick("sk_live_%s", "Bearer %s", "user=shop pw=%s")
	default:
		name = fmt.Sprint(p.pick("DOOR_PIN", "DB_PASS", "APP_KEY", "unlockCode"), len(p.secrets))
		key = fmt.Sprint(700000 + p.IntN(300000)) // No port or time has such a number in it.
	}
	p.secrets = append(p.secrets, key)
	return name, fmt.Sprintf(format, key)
}

// plant puts each shape into a variable, an annotation and a ConfigMap, and into the arguments of a workload of its own.
func (p *planter) plant(t *testing.T, l *lab.Lab) {
	t.Helper()
	variables, annotations := []string{"kubectl", "set", "env", "deployment/web"}, []string{"kubectl", "annotate", "deployment/web"}
	data := map[string]string{}
	for shape := range shapes {
		name, text := p.credential(shape)
		variables = append(variables, name+"="+text)
		name, text = p.credential(shape)
		annotations = append(annotations, "example.com/"+name+"="+text)
		name, text = p.credential(shape)
		data[name] = text

		name, text = p.credential(shape)
		flag := "--" + strings.ReplaceAll(strings.TrimRight(name, "0123456789"), "_", "-")
		args := [][]string{{flag + "=" + text}, {flag, text}}[p.IntN(2)]
		l.Run("kubectl", "patch", fmt.Sprint("deployment/task", shape), "--type=json",
			`--patch=[{"op": "add", "path": "/spec/template/spec/containers/0/args", "value": `+asJSON(args)+`}]`)
	}
	_, key := p.credential(0)
	l.Run("kubectl", "patch", "deployment/task1", "--type=json", `--patch=[{"op": "add", "path": "/spec/template/spec/containers/0/livenessProbe",
		"value": {"httpGet": {"port": 80, "path": "/health/`+key+`"}}}]`)
	// Git has these two, with other values.
	_, text := p.credential(p.IntN(shapes - 1))
	variables = append(variables, "IN_GIT="+text)
	_, data["key"] = p.credential(p.IntN(shapes - 1))
	l.Run(variables...)
	l.Run(annotations...)
	l.Run("kubectl", "patch", "configmap/page", `--patch={"data": `+asJSON(data)+`}`)
}

// TestNoCredentialOfAClusterGetsOut plants random ones, from SEED, and follows status through a whole cutover.
func TestNoCredentialOfAClusterGetsOut(t *testing.T) {
	t.Parallel()
	p := &planter{Rand: rand.New(rand.NewPCG(uint64(numberFromEnv(t, "SEED", 0)), 0))}
	const job = `{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {suspend: true, template: {spec: {restartPolicy: Never,
  containers: [{name: once, image: 'once:1'}]}}}}
`
	repository := files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": withContainerLine("web", "env: [{name: IN_GIT, value: old}]"),
		"k8s/shop/page.yaml": configMap("page"), "k8s/shop/login.yaml": secret("login", "level: debug, folder: shop"),
	}
	for shape := range shapes {
		repository[fmt.Sprintf("k8s/tasks/task%d.yaml", shape)] = deployment(fmt.Sprint("task", shape), "task:1")
	}
	l := lab.New(t, gitlabtest.Files(repository))
	l.Agent("prod").Sync()
	p.plant(t, l)

	harmless := map[string]string{
		"replicas": fmt.Sprint(2 + p.IntN(3)), "image": "registry.example.com/web:" + hex.EncodeToString(p.bytes(4)),
		"memory": fmt.Sprint(100+p.IntN(900), "Mi"), "value": p.pick("debug", "WARN", "trace"),
	}
	l.Run("kubectl", "scale", "deployment/web", "--replicas="+harmless["replicas"])
	l.Run("kubectl", "set", "image", "deployment/web", "web="+harmless["image"])
	l.Run("kubectl", "set", "resources", "deployment/web", "--limits=memory="+harmless["memory"])
	l.Run("kubectl", "set", "env", "deployment/web", "LOG_LEVEL="+harmless["value"])
	l.AwaitRollouts()
	before := l.Snapshot()
	delete(before, inventory)

	var said []string
	say := func(command ...string) string {
		for _, format := range []string{"json", "text"} {
			said = append(said, l.Try(append(command, "-o", format)...).String())
		}
		return strings.Join(said[len(said)-2:], "")
	}
	// The server refuses another image for a Job, and quotes the Job's whole template.
	name, text := p.credential(0)
	l.Run("kubectl", "create", "--filename="+l.File(strings.Replace(job, "'once:1'", "'once:0', env: [{name: "+name+", value: '"+text+"'}]", 1)))
	l.Push("Add a Job", files{"k8s/shop/job.yaml": job})
	requireContains(t, say("agent2flux", "status"), "immutable")
	l.Remove("k8s/shop/job.yaml")
	l.Run("kubectl", "delete", "job/once")

	status := strings.Join(strings.Fields(say("agent2flux", "status")), " ")
	requireContains(t, status, "live: "+harmless["replicas"], harmless["image"], harmless["memory"], harmless["value"])
	say("agent2flux", "migrate", "--context="+l.Context)
	said = append(said, l.LastMergeRequest().Description)
	for _, selector := range []string{"*", "Deployment/web", "*:spec", "ConfigMap/page:data", "*:*"} {
		say("agent2flux", "capture", "--dry-run", "--select="+selector)
	}
	requireContains(t, l.Run("agent2flux", "capture", "--dry-run", "--select=Deployment/task0:*args"), p.secrets[3])
	for next := []string{"agent2flux", "migrate", "--context=" + l.Context}; next != nil; next = l.Status("agent2flux", "status", "--wait=2m").LastCommand() {
		if next[0] == "agent2flux" {
			say(append(next, "--dry-run")...)
		}
		follow(l, next)
		say("agent2flux", "status")
		if len(said) > 100 {
			t.Fatalf("status leads to no end, but to %q", next)
		}
	}
	say("agent2flux", "check", "--against=HEAD~")

	l.RequireUndisturbed(before, "at the end")
	web := readText(t, l.Checkout+"/apps/prod/shop/web.yaml")
	for field, want := range harmless {
		requireContains(t, strings.ReplaceAll(web, `"`, ""), field+": "+want)
	}
	requireEqual(t, "the files with half a probe", l.Try("git", "grep", "-l", "Probe", "apps").Stdout, "")
	for _, request := range l.Project.MergeRequests() {
		said = append(said, request.Title, request.Description)
	}
	said = append(said, l.Project.Git("log", "--all", "--patch"))
	// Text is wrapped at its spaces.
	all := strings.Join(strings.Fields(strings.Join(said, "\n")), " ")
	for _, key := range p.secrets {
		if at := strings.Index(all, key); at >= 0 {
			t.Errorf("a credential got out: %s", all[max(0, at-200):at+len(key)])
		}
	}
	for word := range strings.FieldsSeq(all) {
		if strings.Contains(word, "[masked]") && !strings.Contains(word, `[masked]"`) && !strings.Contains(word, `[masked]\`) {
			t.Errorf("this is masked, and is no quoted value: %s", word)
		}
	}
	live := l.Run("kubectl", "get", "deployments,configmaps", "--output=json")
	requireContains(t, live, p.secrets[:len(p.secrets)-1]...)
}

func TestStatusLeavesTheChoiceWhereGitNeedsTheField(t *testing.T) {
	t.Parallel()
	const ingress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{http: {paths: [
  {path: /hook, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}}
`
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/ingress.yaml": ingress}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "patch", "ingress/web", "--type=json",
		`--patch=[{"op": "replace", "path": "/spec/rules/0/http/paths/0/path", "value": "/hook/9f86d081884c7d65"}]`)

	status := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the next command", status.Next.Commands, nil)
	follow(l, status.Steps[len(status.Steps)-1].Commands[0])
	requireEqual(t, "the command once it is committed", l.Status("agent2flux", "status").LastCommand()[1], "migrate")
}
