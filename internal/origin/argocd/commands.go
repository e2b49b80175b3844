package argocd

import (
	"encoding/json"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const (
	resourcesFinalizer = "resources-finalizer.argocd.argoproj.io"
	skipReconcile      = "argocd.argoproj.io/skip-reconcile"
	// stoppedPolicy keeps what Stop took out, so that a later run does not take the Application for one that is synced by hand.
	stoppedPolicy = "agent2flux/automated"
)

// automated returns an Application's syncPolicy.automated from before any Stop, or nil.
func automated(object manifest.Object) value.Map {
	policy, isSet := value.Get(object.Fields, "spec", "syncPolicy", "automated").(value.Map)
	if !isSet {
		kept, _ := yamledit.DecodeJSON([]byte(object.Annotation(stoppedPolicy))) // What does not decode is not ours.
		policy, _ = kept.(value.Map)
	}
	return policy
}

func kubectl(verb string, a origin.Application, flags ...string) runbook.Command {
	id := a.ID()
	resource := strings.ToLower(id.Kind) + "s." + kube.ArgoGroup
	return append(runbook.Command{"kubectl", verb, resource, id.Name, "--namespace=" + id.Namespace}, flags...)
}

func patch(a origin.Application, policy, kept, finalizers value.Value) runbook.Command {
	fields := value.Map{"metadata": value.Map{"finalizers": finalizers}}
	if a.Automated != nil {
		fields = value.With(fields, value.Map{stoppedPolicy: kept}, "metadata", "annotations")
	}
	fields["spec"] = value.Map{"syncPolicy": value.Map{"automated": policy}}
	return kubectl("patch", a, "--type=merge", "--patch="+asJSON(fields))
}

func asJSON(val value.Value) string {
	text, _ := json.Marshal(val) // What was decoded encodes.
	return string(text)
}

// Stop ends an Application's automatic sync, and removes the finalizer that deletes its workloads along with it.
func Stop(a origin.Application) runbook.Command { return patch(a, nil, asJSON(a.Automated), nil) }

// Resume undoes Stop.
func Resume(a origin.Application) runbook.Command {
	return patch(a, a.Automated, nil, value.Get(a.Fields, "metadata", "finalizers"))
}

// Delete removes a stopped Application, or an ApplicationSet, and nothing that it has made.
func Delete(a origin.Application) []runbook.Command {
	remove := kubectl("delete", a, "--cascade=orphan")
	if kube.IsArgoSet(a.Object) {
		return []runbook.Command{remove}
	}
	// After Stop, Argo CD puts back the finalizers that run uninstall hooks, even for a delete that does not cascade.
	// It runs none for an Application that it is told to skip.
	ignored := value.Map{"metadata": value.Map{"annotations": value.Map{skipReconcile: "true"}, "finalizers": nil}}
	return []runbook.Command{kubectl("patch", a, "--type=merge", "--patch="+asJSON(ignored)), remove}
}
