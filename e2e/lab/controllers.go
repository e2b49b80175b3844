package lab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	fluxNamespace          = "flux-system"
	kustomizeController    = "kustomize-controller"
	helmController         = "helm-controller"
	sourceController       = "source-controller"
	notificationController = "notification-controller"
)

// fluxControllers are those that bootstrap deploys. notification-controller runs only after SendEvents.
func fluxControllers() []string {
	return []string{sourceController, kustomizeController, helmController, notificationController}
}

// controllers is the state of Flux's processes.
type controllers struct {
	started bool
	// events is where notification-controller listens, if it is to run.
	events string

	mu        sync.Mutex
	kustomize *process
	overrides []string
}

// startControllers starts Flux's controllers, once. Their CRDs must exist. kustomize-controller waits for its Deployment.
func (l *Lab) startControllers() {
	l.t.Helper()
	if l.flux.started {
		return
	}
	l.flux.started = true
	storage := l.freeAddress()
	l.serve(sourceController,
		append(controllerArgs(), "--storage-path="+l.t.TempDir(), "--storage-addr="+storage, "--storage-adv-addr="+storage)...)
	l.t.Cleanup(func() {
		if l.flux.kustomize != nil {
			l.flux.kustomize.stop()
		}
		if l.t.Failed() {
			l.t.Logf("Kustomizations:\n%s\n%s:\n%s\n%s:\n%s", l.describeKustomizations(),
				kustomizeController, l.logTail(kustomizeController), sourceController, l.logTail(sourceController))
		}
	})
	if l.flux.events != "" {
		l.serve(notificationController, append(controllerArgs(), "--events-addr="+l.flux.events, "--receiverAddr="+l.freeAddress())...)
	}
	l.repeat(l.followDeployment)
	l.serve(helmController, append(controllerArgs(), "--requeue-dependency=1s")...)
}

// SendEvents has notification-controller run too, and get kustomize-controller's events. Call it before Bootstrap.
func (l *Lab) SendEvents() { l.flux.events = l.freeAddress() }

// InstallFluxCRDs makes the cluster serve Flux's kinds, with no controller to act on them. Do not bootstrap after it.
func (l *Lab) InstallFluxCRDs() {
	l.t.Helper()
	dirs, err := fluxCRDs()
	l.must(err)
	l.InstallCRDs(dirs...)
}

func controllerArgs() []string {
	return []string{"--metrics-addr=0", "--health-addr=0", "--log-encoding=console", "--max-retry-delay=2s"}
}

// followDeployment keeps kustomize-controller running with the --override-manager and --default-service-account flags of its Deployment.
func (l *Lab) followDeployment(ctx context.Context) error {
	wanted, err := l.deployedOverrides(ctx)
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	l.flux.mu.Lock()
	defer l.flux.mu.Unlock()
	if running := l.flux.kustomize; running != nil {
		if !running.running() {
			return fmt.Errorf("%s ended early", kustomizeController)
		}
		if slices.Equal(wanted, l.flux.overrides) {
			return nil
		}
		running.stop()
	}
	l.flux.overrides = wanted
	if l.flux.events != "" {
		wanted = slices.Concat(wanted, []string{"--events-addr=http://" + l.flux.events})
	}
	l.flux.kustomize, err = l.launch(kustomizeController,
		slices.Concat(controllerArgs(), []string{"--requeue-dependency=1s", "--concurrent=8"}, wanted)...)
	return err
}

func (l *Lab) deployedOverrides(ctx context.Context) ([]string, error) {
	deployment, err := l.typed.AppsV1().Deployments(fluxNamespace).Get(ctx, kustomizeController, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	args := deployment.Spec.Template.Spec.Containers[0].Args
	return slices.DeleteFunc(args, func(arg string) bool {
		return !strings.HasPrefix(arg, "--override-manager=") && !strings.HasPrefix(arg, "--default-service-account=")
	}), nil
}

// Overrides returns those of these flags with which kustomize-controller runs.
func (l *Lab) Overrides() []string {
	l.flux.mu.Lock()
	defer l.flux.mu.Unlock()
	return l.flux.overrides
}

// InstallCRDs applies files or folders of CRDs, and waits until their kinds are served.
func (l *Lab) InstallCRDs(paths ...string) {
	l.t.Helper()
	files := "--filename=" + strings.Join(paths, ",")
	l.Run("kubectl", "create", "--validate=false", files)
	l.Eventually(func() error {
		// kubectl wait gives up on a CRD that has no conditions yet.
		if result := l.Try("kubectl", "wait", "--for=condition=Established", files); result.Code != 0 {
			return fmt.Errorf("the CRDs are not established: %s", result)
		}
		return nil
	})
}
