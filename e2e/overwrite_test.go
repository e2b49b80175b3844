package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func loginLab(t *testing.T) *lab.Lab {
	t.Helper()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"),
		"k8s/shop/login.yaml": secret("login", "user: shop, password: committed"),
	}))
	l.Agent("prod").Sync()
	return l
}

func rotatePassword(l *lab.Lab, password string) {
	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"password":"`+password+`"}}`)
}

func TestARotatedPasswordStaysUnlessItIsGivenUp(t *testing.T) {
	t.Parallel()
	for choice, want := range map[string]string{"the last command": "rotated", "Git's value": "committed"} {
		t.Run(choice, func(t *testing.T) {
			t.Parallel()
			l := loginLab(t)
			rotatePassword(l, "rotated")
			before := l.Snapshot()
			delete(before, inventory)
			if want == "committed" {
				l.Run(l.Report(1, "agent2flux", "status").Steps[0].Commands[0]...)
			}
			way := followStatus(l, "prod")
			requireEqual(t, "the end of the way", way[len(way)-1], "cleaned-up")
			requireEqual(t, "the password", l.Field("default", "secret/login", ".data.password"), encoded(want))
			requireEqual(t, "the commits with the live one", l.Project.Git("log", "--all", "-G", "rotated|"+encoded("rotated")), "")
			l.RequireUndisturbed(before, "at the end")
		})
	}
}

func TestHandEditsAreOfferedBeforeEachStepThatLetsFluxLoose(t *testing.T) {
	t.Parallel()
	for _, step := range []string{"bootstrap", "resume"} {
		t.Run(step, func(t *testing.T) {
			t.Parallel()
			l := loginLab(t)
			migration := l.Report(0, "agent2flux", "migrate")
			if step == "resume" {
				bootstrap(l, migration, "prod")
				l.Run("flux", "suspend", "kustomization", root)
			}
			l.Merge(migrationBranch)
			l.Run("git", "pull")
			rotatePassword(l, "rotated")
			l.Run("kubectl", "set", "image", "deployment/web", "web=web:hotfix")
			l.Run("kubectl", "patch", "deployment/web", "--field-manager=rancher", `--patch={"spec":{"replicas":2,"minReadySeconds":1}}`)
			l.AwaitRollouts()
			before := l.Snapshot()
			requireContains(t, l.Run("agent2flux", "capture", "--dry-run", "--select=Deployment/web"), "minReadySeconds: 1")

			next := l.Status("agent2flux", "status").LastCommand()
			for ; next[1] == "capture" || next[1] == "reconcile"; next = l.Status("agent2flux", "status").LastCommand() {
				follow(l, next)
			}
			requireEqual(t, "the step", next[1], step)
			l.Run(next...)
			settleTwice(l)
			l.RequireUndisturbed(before, "after adoption")
			requireEqual(t, "the password", l.Field("default", "secret/login", ".data.password"), encoded("rotated"))
		})
	}
}

func TestTheMergeRequestIsADraftUntilTheClusterAgrees(t *testing.T) {
	t.Parallel()
	const promise = "nothing is deleted or restarted"
	l := loginLab(t)
	migrate := func(when string, isDraft, promises bool, flags ...string) lab.Report {
		t.Helper()
		migration := l.Report(0, append([]string{"agent2flux", "migrate"}, flags...)...)
		request := l.LastMergeRequest()
		requireEqual(t, "whether it is a draft and promises, "+when,
			[]bool{strings.HasPrefix(request.Title, "Draft: "), strings.Contains(request.Description, promise)}, []bool{isDraft, promises})
		return migration
	}
	unasked := migrate("with no cluster asked", true, false)
	asking := l.Status(unasked.LastCommand()...).LastCommand()[2:]
	migrate("once the cluster agrees", false, true, asking...)

	l.Run("kubectl", "scale", "deployment/web", "--replicas=3")
	l.AwaitRollouts()
	migrate("with a hand edit, which it keeps", false, true, asking...)

	l.Edit("k8s/shop/web.yaml", "web:1", "web:2")
	draft := migrate("with a commit that never synced", true, false, asking...)
	requireEqual(t, "the doubts", draft.Doubts, []string{"In prod, the pods of Deployment default/web restart."})
	choices := l.Status(draft.LastCommand()...)
	requireEqual(t, "the command that status ends with", choices.LastCommand(), nil)
	migrate("with its loss accepted", false, false, choices.Steps[len(choices.Steps)-1].Commands[0][2:]...)
	migrate("when it is overridden", false, false, "--draft=false")
	migrate("when a person asks for a draft", true, false, "--draft")
	migrate("after that", true, false, append(asking, "--accept-loss=Deployment/web")...)
}

func TestARenewedCertificateIsKept(t *testing.T) {
	t.Parallel()
	for _, when := range []string{"before the merge", "after adoption"} {
		t.Run(when, func(t *testing.T) {
			t.Parallel()
			certificate := strings.Replace(secret("site", "tls.crt: old, tls.key: old"), "stringData", "type: kubernetes.io/tls, stringData", 1)
			l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/site.yaml": certificate}))
			l.Agent("prod").Sync()
			if when == "after adoption" {
				adopt(l)
			}
			l.Run("kubectl", "patch", "secret/site", `--patch={"stringData":{"tls.crt":"renewed","tls.key":"renewed"}}`)

			way := followStatus(l, "prod")
			settleTwice(l)
			requireEqual(t, "the end of the way", way[len(way)-1], "cleaned-up")
			requireEqual(t, "the Secret", l.Field("default", "secret/site", "['type', 'data']"),
				fmt.Sprintf(`kubernetes.io/tls {"tls.crt":%q,"tls.key":%[1]q}`, encoded("renewed")))
		})
	}
}

func TestASecretThatGitIsAheadOfIsLeftToAPerson(t *testing.T) {
	t.Parallel()
	l := loginLab(t)
	l.Edit("k8s/shop/login.yaml", "committed", "later")
	draft := l.Report(0, "agent2flux", "migrate", "--context="+l.Context)
	requireEqual(t, "the doubts", draft.Doubts, []string{"In prod, data.password of Secret default/login is overwritten."})
	requireContains(t, l.Project.Git("show", migrationBranch+":apps/prod/shop/login.yaml"), "later")
	requireContains(t, fmt.Sprint(l.Status(draft.LastCommand()...).LastCommand()), "capture", "--leave-live=Secret/default/login:data.password")
}
