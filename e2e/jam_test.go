package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// jamCase is an object as the agent applied it, and the edit that Git has had since.
type jamCase struct {
	name, manifest, from, to string
	// old are the fields to blame. Without any, the fault is Git's.
	old []string
}

func jamCases() []jamCase {
	workload := func(kind, name, spec, container, pod string) string {
		return fmt.Sprintf("{apiVersion: apps/v1, kind: %s, metadata: {name: %[2]s}, spec: {%[3]s selector: {matchLabels: {app: %[2]s}}, template: "+
			"{metadata: {labels: {app: %[2]s}}, spec: {%[5]s containers: [{%[4]s name: c, image: i}]}}}}\n", kind, name, spec, container, pod)
	}
	const env, fromPod = "{name: A, value: a}, {name: B, value: b}", "valueFrom: {fieldRef: {fieldPath: metadata.name}}"
	const inContainer, mounts = `spec.template.spec.containers[name="c"].`, "volumeMounts: [{name: v, mountPath: /v}],"
	return []jamCase{
		{"reordered", workload("Deployment", "reordered", "", "env: ["+env+"],", ""), env, "{name: B, " + fromPod + "}, {name: A, value: a}",
			[]string{inContainer + `env[name="B"].value`}},
		{"shifted", workload("Deployment", "shifted", "", "env: ["+env+"],", ""), env, "{name: C, value: c}, {name: B, " + fromPod + "}",
			[]string{inContainer + `env[name="B"].value`}},
		{"recreated", workload("Deployment", "recreated", "replicas: 1,", "", ""), "replicas: 1", "strategy: {type: Recreate}",
			[]string{"spec.strategy.rollingUpdate"}},
		{"unlimited", workload("Deployment", "unlimited", "", "resources: {limits: {cpu: 1}, requests: {cpu: 1}},", ""),
			"limits: {cpu: 1}, requests: {cpu: 1}", "requests: {cpu: 2}", []string{inContainer + "resources.limits"}},
		{"twice", workload("Deployment", "twice", "", mounts+" ports: [{name: web, containerPort: 80}], livenessProbe: {httpGet: {port: web}},", "volumes: [{name: v}],"),
			mounts + " ports: [{name: web, containerPort: 80}], livenessProbe: {httpGet", "ports: [{name: web, containerPort: 81}], livenessProbe: {tcpSocket",
			[]string{inContainer + "livenessProbe.httpGet", inContainer + `ports[containerPort=80,protocol="TCP"]`}},
		{"immutable", workload("StatefulSet", "immutable", "podManagementPolicy: Parallel,", "env: ["+env+"],", ""), "value: b", fromPod,
			[]string{inContainer + `env[name="B"].value`}},
		{"renumbered", "{apiVersion: v1, kind: Service, metadata: {name: renumbered}, spec: {selector: {app: a}, ports: [{name: a, port: 1}, {name: b, port: 2}]}}\n",
			"port: 1}, {name: b, port: 2}", "port: 3}, {name: b, port: 4}", []string{`spec.ports[port=1,protocol="TCP"]`, `spec.ports[port=2,protocol="TCP"]`}},
		{"budget", "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: budget}, spec: {minAvailable: 1}}\n",
			"minAvailable", "maxUnavailable", []string{"spec.minAvailable"}},
		{"sidecar", workload("Deployment", "sidecar", "", "name: side, image: i}, {", ""), "containers: [{name: side, image: i}, {",
			"initContainers: [{name: side, image: i, restartPolicy: Always}], containers: [{", []string{`spec.template.spec.containers[name="side"]`}},
		{"faulty", workload("Deployment", "faulty", "", "env: ["+env+"],", ""), "value: b}]", fromPod + "}], ports: [{containerPort: 70000}]", nil},
	}
}

func TestStatusNamesTheFieldsThatJamAnObjectAndItsPatchEndsTheJam(t *testing.T) {
	t.Parallel()
	applied, edited := files{prodConfig: ownManifests}, files{}
	for _, c := range jamCases() {
		name := "k8s/shop/" + c.name + ".yaml"
		applied[name] = c.manifest
		edited[name] = strings.NewReplacer(c.from, c.to, "podManagementPolicy: Parallel,", "").Replace(c.manifest)
	}
	l := lab.New(t, gitlabtest.Files(applied))
	l.Agent("prod").Sync()
	l.AwaitRollouts()
	l.Run("kubectl", "patch", "service/renumbered", "--type=merge", `--patch={"metadata":{"managedFields":[{}]}}`)
	l.Push("Edit all, with no agent to sync it", edited)
	rejections := func(status lab.Report) map[string]string {
		byName := map[string]string{}
		for _, found := range status.Findings {
			if found.Code == "dry-run-failed" {
				byName[strings.TrimSuffix(strings.TrimPrefix(found.File, "k8s/shop/"), ".yaml")] = found.Message
			}
		}
		return byName
	}

	status := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the patches", len(status.Steps), len(jamCases())-1)
	for _, c := range jamCases() {
		if c.old != nil {
			requireContains(t, rejections(status)[c.name], "the cluster keeps "+strings.Join(c.old, " and ")+", which ")
		}
	}
	var restarted []string
	for _, group := range status.Restarts {
		if group.At == "adoption" {
			restarted = append(restarted, group.Workloads...)
		}
	}
	slices.Sort(restarted)
	requireEqual(t, "what restarts", restarted, []string{
		"Deployment default/reordered", "Deployment default/shifted", "Deployment default/sidecar", "Deployment default/twice",
		"Deployment default/unlimited", "StatefulSet default/immutable",
	})
	requireContains(t, rejections(status)["faulty"], "The cluster rejects", "70000")
	l.Push("Fix the fault", files{"k8s/shop/faulty.yaml": applied["k8s/shop/faulty.yaml"]})

	l.AwaitRollouts()
	before := l.Snapshot()
	var patches [][]string
	for range status.Steps {
		patches = append(patches, l.Report(1, "agent2flux", "status").Next.Commands[0])
		l.Run(patches[len(patches)-1]...)
	}
	l.AwaitRollouts()
	l.RequireUndisturbed(before, "after the patches")
	unjammed := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the rejections that are left", rejections(unjammed), map[string]string{})
	requireEqual(t, "the changes that were foreseen through the jams", status.Changes(), unjammed.Changes())

	adopt(l)
	requireEqual(t, "what differs after adoption", l.Status("agent2flux", "status").Changes(), nil)
	requireEqual(t, "the ports", l.Field("default", "service/renumbered", ".spec.ports[*].port"), "3 4")
	const ownedFields = ".items[*].metadata.managedFields[*].fieldsV1"
	owned := l.Field("default", "deployments,services", ownedFields)
	for _, patch := range patches {
		l.Try(patch...)
	}
	requireEqual(t, "the owners after the patches ran again", l.Field("default", "deployments,services", ownedFields), owned)
}

// These kinds cannot be updated without their resourceVersion.
func TestALiveFieldOfACustomResourceIsNoJam(t *testing.T) {
	t.Parallel()
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: knobs.example.com}, spec: {
  group: example.com, scope: Namespaced, names: {plural: knobs, kind: Knob}, versions: [{name: v1, served: true, storage: true, schema: {
    openAPIV3Schema: {type: object, properties: {spec: {type: object,
      x-kubernetes-validations: [{rule: 'has(self.needed) || !has(oldSelf.needed)'}], properties: {
      a: {type: string}, needed: {type: string}, byDefault: {type: string, default: d}}}}}}}]}}
`
	knob := func(name, spec string) string {
		return "{apiVersion: example.com/v1, kind: Knob, metadata: {name: " + name + ", namespace: default}, spec: {" + spec + "}}\n"
	}
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/crd.yaml": crd, "k8s/shop/loose.yaml": knob("loose", "needed: x, byDefault: d"),
		"k8s/shop/fixed.yaml": knob("fixed", "needed: x"),
	}))
	l.Agent("prod").Sync()
	l.Push("Drop fields", files{"k8s/shop/loose.yaml": knob("loose", "needed: x"), "k8s/shop/fixed.yaml": knob("fixed", "")})
	l.Run("kubectl", "label", "crd/knobs.example.com", "team=shop")
	l.Run("kubectl", "patch", "knob/loose", "--type=merge", `--patch={"spec":{"a":"b"}}`)

	var messages []string
	for _, found := range l.Report(0, "agent2flux", "status").Findings {
		messages = append(messages, strings.TrimPrefix(found.Message, "In the cluster, "))
	}
	requireEqual(t, "the findings", messages, []string{
		`CustomResourceDefinition knobs.example.com has metadata.labels.team ("shop", set by kubectl-label), which Git lacks. That stays.`,
		`Knob default/fixed has spec.needed ("x", set by agentk), which Git lacks. That stays.`,
		`Knob default/loose has spec.a ("b", set by kubectl-patch), which Git lacks. That stays.`,
	})

	l.Push("Add a field and use it", files{
		"k8s/shop/crd.yaml":   strings.Replace(crd, "a: {type: string},", "a: {type: string}, b: {type: string},", 1),
		"k8s/shop/loose.yaml": knob("loose", "needed: x, b: x"),
	})
	requireContains(t, fmt.Sprint(l.Report(1, "agent2flux", "status").Findings), "Knob default/loose cannot be tried until Flux has changed its CRD")
}
