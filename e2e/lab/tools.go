package lab

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	etcdVersion       = "3.4.16"
	kubernetesVersion = "1.34.3"
	// The agent and k3s made their releases with Helm 3.
	helmVersion    = "3.19.0"
	nodeVersion    = "22"
	localCIVersion = "4.75.1"
)

// FluxCLIVersion is the release of the flux CLI, and so of the manifests that it bootstraps.
const FluxCLIVersion = "2.8.8"

// FluxToolchain is the Go that the newest Flux needs. The go command fetches it like a module.
const FluxToolchain = "go1.27.3"

// Root returns the folder of the agent2flux module.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// goInControllers runs the go command in the module that builds Flux's controllers.
func goInControllers(args ...string) (string, error) {
	return output(filepath.Join(Root(), "e2e", "controllers"), "env", append([]string{"GOTOOLCHAIN=" + FluxToolchain, "go"}, args...)...)
}

// installTools puts every program that a lab runs on PATH. agent2flux is built into scratch, so that runs side by side each test their own.
func installTools(scratch string) error {
	tools := filepath.Join(Root(), ".tools")
	if err := os.MkdirAll(tools, 0o755); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(tools, "e2e.lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()

	controllers := filepath.Join(tools, "flux")
	dirs := []string{scratch, controllers}
	if !onPath("etcd", "kube-apiserver", "kube-controller-manager", "kubectl") {
		prefix := filepath.Join(tools, "kubernetes-"+kubernetesVersion+"-etcd-"+etcdVersion)
		if err := installFromConda(prefix, "etcd="+etcdVersion, "kubernetes-server="+kubernetesVersion,
			"kubernetes-client="+kubernetesVersion); err != nil {
			return err
		}
		dirs = append(dirs, filepath.Join(prefix, "bin"))
	}
	if !onPath("helm") {
		prefix := filepath.Join(tools, "helm-"+helmVersion)
		if err := installFromConda(prefix, "kubernetes-helm="+helmVersion); err != nil {
			return err
		}
		dirs = append(dirs, filepath.Join(prefix, "bin"))
	}
	if !hasFluxCLI() {
		prefix := filepath.Join(tools, "flux-"+FluxCLIVersion)
		if err := installFromConda(prefix, "flux="+FluxCLIVersion); err != nil {
			return err
		}
		dirs = append(dirs, filepath.Join(prefix, "bin"))
	}
	if err := installLocalCI(tools, scratch); err != nil {
		return err
	}
	if _, err := output(Root(), "go", "build", "-o", scratch+"/", "./cmd/agent2flux"); err != nil {
		return err
	}
	if _, err := goInControllers("build", "-o", controllers+"/", "tool"); err != nil {
		return err
	}
	return os.Setenv("PATH", strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator)))
}

// installLocalCI links gitlab-ci-local, and the programs that it needs, into scratch.
func installLocalCI(tools, scratch string) error {
	prefix := filepath.Join(tools, "gitlab-ci-local-"+localCIVersion)
	if err := installFromConda(prefix, "nodejs="+nodeVersion, "rsync"); err != nil {
		return err
	}
	bin := filepath.Join(prefix, "bin")
	if _, err := os.Stat(filepath.Join(bin, "gitlab-ci-local")); err != nil {
		if _, err := output(tools, filepath.Join(bin, "node"), filepath.Join(bin, "npm"), "install", "--global", "--prefix", prefix,
			"--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "gitlab-ci-local@"+localCIVersion); err != nil {
			return err
		}
	}
	for _, program := range []string{"node", "rsync", "gitlab-ci-local"} {
		if err := os.Symlink(filepath.Join(bin, program), filepath.Join(scratch, program)); err != nil {
			return err
		}
	}
	return nil
}

func onPath(programs ...string) bool {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			return false
		}
	}
	return true
}

// hasFluxCLI accepts no other release, whose CRDs may not suit the controllers.
func hasFluxCLI() bool {
	version, err := output(Root(), "flux", "--version")
	return err == nil && strings.HasSuffix(version, FluxCLIVersion)
}

func installFromConda(prefix string, packages ...string) error {
	complete := filepath.Join(prefix, ".complete")
	if _, err := os.Stat(complete); err == nil {
		return nil
	}
	if !onPath("micromamba") {
		return errors.New("put etcd, kube-apiserver, kube-controller-manager, kubectl, helm and flux " + FluxCLIVersion +
			" on PATH, or install micromamba, which gets them from conda-forge")
	}
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	create := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	if _, err := output(Root(), "micromamba", append(create, packages...)...); err != nil {
		return err
	}
	return os.WriteFile(complete, nil, 0o644)
}

// fluxCRDs returns the folders in which the controllers' modules keep their CRDs.
func fluxCRDs() ([]string, error) {
	listed, err := goInControllers("list", "-f", "{{.Dir}}/config/crd/bases", "tool")
	return strings.Split(listed, "\n"), err
}

func output(dir, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0"), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, stderr.String())
	}
	return strings.TrimSpace(string(stdout)), nil
}
