package lab

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

func (r Result) String() string { return fmt.Sprintf("exit code %d\n%s%s", r.Code, r.Stdout, r.Stderr) }

// Try runs a command in Checkout, with the lab's kubeconfig and a GitLab token in its environment.
// "flux bootstrap" runs without its --version.
func (l *Lab) Try(command ...string) Result {
	l.t.Helper()
	l.must(transcribe(command))
	ctx, cancel := context.WithTimeout(l.t.Context(), patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(gitlabtest.GitEnv(), "PATH="+os.Getenv("PATH"), "HOME="+l.dir, "KUBECONFIG="+l.Kubeconfig,
		"GITLAB_TOKEN="+gitlabtest.Token, "GIT_EDITOR=true")
	cmd.Env = append(cmd.Env, l.trustEnv()...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = l.Checkout, &stdout, &stderr
	run := (*exec.Cmd).Run
	if command[0] == "flux" {
		run = l.runFlux
	}
	if err := run(cmd); cmd.ProcessState == nil {
		l.t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Expect is Try for a command that must end with this exit code.
func (l *Lab) Expect(code int, command ...string) Result {
	l.t.Helper()
	result := l.Try(command...)
	if result.Code != code {
		l.t.Fatalf("%s: wanted exit code %d, got %s", strings.Join(command, " "), code, result)
	}
	return result
}

// Run is Try for a command that must succeed. It returns the standard output.
func (l *Lab) Run(command ...string) string {
	l.t.Helper()
	return l.Expect(0, command...).Stdout
}

// Apply applies YAML server-side as a field manager, such as argocd-controller.
func (l *Lab) Apply(manager, manifests string) {
	l.t.Helper()
	l.Run("kubectl", "apply", "--server-side", "--force-conflicts", "--validate=false", "--field-manager="+manager,
		"--filename="+l.File(manifests))
}

// File writes YAML to a file outside the checkout, and returns its path.
func (l *Lab) File(manifests string) string {
	l.t.Helper()
	file, err := os.CreateTemp(l.dir, "*.yaml")
	l.must(err)
	defer file.Close()
	_, err = file.WriteString(manifests)
	l.must(err)
	return file.Name()
}

// Field returns a field of a live object, as in Field("www", "deployment/www", ".spec.replicas"). It is empty if the object lacks it.
func (l *Lab) Field(namespace, object, jsonPath string) string {
	l.t.Helper()
	return l.Run("kubectl", "get", object, "--namespace="+namespace, "--show-managed-fields", "--output=jsonpath={"+jsonPath+"}")
}
