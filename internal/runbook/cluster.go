package runbook

import (
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Cluster chooses a cluster, as kubectl's flags do. The zero value is the current context.
type Cluster struct {
	Kubeconfig, Context string
}

// NamedCluster is a cluster, and the environment that it is said to be, if any.
type NamedCluster struct {
	Cluster
	Environment string
}

// Aimed returns a command of kubectl, flux or agent2flux with the flags that send it to this cluster.
func (c Cluster) Aimed(command Command) Command {
	return slices.Concat(command, Command(Flag("kubeconfig", c.Kubeconfig)), Command(Flag("context", c.Context)))
}

// Kubectl returns the command that does something to one object.
func Kubectl(verb string, id manifest.ID, flags ...string) Command {
	return slices.Concat(Command{"kubectl", verb, resourceOf(id), id.Name},
		Command(Flag("namespace", id.Namespace)), flags)
}

// resourceOf names a kind for kubectl. Flux's kinds go without their groups, as in its own docs.
func resourceOf(id manifest.ID) string {
	kind := strings.ToLower(id.Kind)
	if id.Group == "" || strings.HasSuffix(id.Group, ".toolkit.fluxcd.io") {
		return kind
	}
	return kind + "." + id.Group
}

// MergePatch returns the command that merges fields into a live object.
func MergePatch(id manifest.ID, fields value.Map) Command { return patch(id, "merge", fields) }

// PatchSpec is MergePatch for the object's spec.
func PatchSpec(id manifest.ID, spec value.Map) Command {
	return MergePatch(id, value.Map{"spec": spec})
}

// JSONPatch returns the command that runs these operations on a live object.
func JSONPatch(id manifest.ID, operations value.List) Command { return patch(id, "json", operations) }

func patch(id manifest.ID, kind string, body value.Value) Command {
	return Kubectl("patch", id, "--type="+kind, "--patch="+value.JSON(body))
}

// Suspend returns the command that suspends a Flux Kustomization.
func Suspend(id manifest.ID) Command { return flux(id, "suspend", "kustomization") }

// Resume undoes Suspend.
func Resume(id manifest.ID) Command { return flux(id, "resume", "kustomization") }

// Fetch returns the command that has a GitRepository fetch now.
func Fetch(source manifest.ID) Command { return flux(source, "reconcile", "source", "git") }

func flux(id manifest.ID, subcommand ...string) Command {
	return slices.Concat(Command{"flux"}, subcommand, Command{id.Name, "--namespace=" + id.Namespace})
}

// AwaitIdle returns the commands that wait out a reconciliation which began before a Kustomization was suspended.
// Flux answers a request only after that one has ended. The request must differ from the last.
func AwaitIdle(id manifest.ID, request string) []Command {
	return []Command{
		// Under kubectl's own name, that reconciliation would remove the annotation.
		Kubectl("annotate", id, "--overwrite", "--field-manager=flux-client-side-apply",
			meta.ReconcileRequestAnnotation+"="+request),
		Kubectl("wait", id, "--timeout=10m", "--for=jsonpath={.status.lastHandledReconcileAt}="+request),
	}
}

// AbandonReleases returns the commands that remove HelmReleases, and leave their releases running.
func AbandonReleases(helmReleases []manifest.ID) []Command {
	return lists.FlatMap(helmReleases, func(id manifest.ID) []Command {
		return []Command{PatchSpec(id, value.Map{"suspend": true}), Kubectl("delete", id)}
	})
}

// CreateGitSecret returns the command that gives Flux a project's deploy token. caFile may be empty.
func CreateGitSecret(secret manifest.ID, caFile string) Command {
	return CreateSecret(secret, caFile, "username=DEPLOY_USER", "password=DEPLOY_TOKEN")
}

// CreateSecret returns the command for a Secret with GitLab's CA, if there is one, and with each KEY=VALUE.
func CreateSecret(secret manifest.ID, caFile string, literals ...string) Command {
	command := Command{"kubectl", "create", "secret", "generic", secret.Name, "--namespace=" + secret.Namespace}
	command = append(command, Flag("from-literal", literals...)...)
	if caFile != "" {
		command = append(command, "--from-file=ca.crt="+caFile)
	}
	return command
}

// Restart returns the command that restarts a Deployment.
func Restart(id manifest.ID) Command {
	return Command{"kubectl", "rollout", "restart", "deployment", id.Name, "--namespace=" + id.Namespace}
}
