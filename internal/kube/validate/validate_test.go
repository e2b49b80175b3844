package validate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const kilnCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kilns.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kilns, kind: Kiln}
  versions:
    - {name: v0, served: false, schema: {openAPIV3Schema: {type: object}}}
    - {name: v2, served: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              required: [fuel, heat]
              properties:
                fuel: {type: string, enum: [gas, wood]}
                heat: {type: integer, default: 900, maximum: 1300}
                code: {type: string, pattern: '^[a-z]+$'}
                notes: {type: object}
                glaze:
                  type: object
                  additionalProperties:
                    type: string
                    x-kubernetes-validations: [{rule: "self.size() < 4", messageExpression: "self + ' is long'"}]
                log: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {at: {type: string}}}}
                lit: {type: string, format: date-time}
                door: {type: object, properties: {left: {type: boolean}, right: {type: boolean}}, oneOf: [{required: [left]}, {required: [right]}]}
                shelves:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [level]
                  items: {type: object, properties: {level: {type: integer, default: 1}}}
`

func parse(t testing.TB, text string) []manifest.Object {
	t.Helper()
	file, err := manifest.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Objects
}

func object(apiVersion, kind, rest string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: one}, %s}", apiVersion, kind, rest)
}

func deployment(container string) string {
	return object("apps/v1", "Deployment", `spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}},
		spec: {containers: [{name: a, image: a, `+container+`}]}}}`)
}

func configMap(metadata string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {" + metadata + "}}"
}

func kiln(rest string) string { return object("example.com/v1", "Kiln", rest) }

func summary(f Fault) string {
	text := []string{"", "Invalid", "Unknown", "Missing", "Reset", "ServerSet", "Stripped", "Rewritten"}[f.Kind] + " " + f.Field()
	if f.Altered {
		text += " altered"
	}
	return strings.Replace(text, "spec.template.spec.containers.0", "CONTAINER", 1)
}

func TestCheck(t *testing.T) {
	const encrypted = `sops: {mac: "ENC[a]"}`
	for _, c := range []struct{ name, objects, want string }{
		{"a valid Deployment", deployment(`ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}], env: null, imagePullPolicy: ""`), ""},
		{"a number for a string", deployment(`args: [a, 31337]`), "Invalid CONTAINER.args.1"},
		{"a quoted port", deployment(`ports: [{containerPort: "31337"}]`), "Invalid CONTAINER.ports.0.containerPort"},
		{"a repeated key by default", deployment(`ports: [{containerPort: 31337}, {containerPort: 31337, protocol: TCP}]`), "Invalid CONTAINER.ports.1"},
		{"a bad quantity", deployment(`resources: {limits: {memory: 31337MB}}`), "Invalid CONTAINER.resources.limits.memory"},
		{"a request above its limit", deployment(`resources: {requests: {cpu: 31337}, limits: {cpu: 1}}`), "Invalid CONTAINER.resources.requests.cpu"},
		{"a mount without a volume", deployment(`volumeMounts: [{name: v31337, mountPath: /a}]`), "Invalid CONTAINER.volumeMounts.0.name"},
		{"a selector that misses", strings.Replace(deployment(""), "app: a", "app: a31337", 1), "Invalid spec.template.metadata.labels"},
		{"a GPU without a limit", deployment(`resources: {requests: {a.io/gpu: 1}}`), "Missing CONTAINER.resources.limits.a.io/gpu"},
		{"a surge by itself", strings.Replace(strings.Replace(deployment(""), "Deployment", "DaemonSet", 1), "spec: {",
			"spec: {updateStrategy: {rollingUpdate: {maxSurge: 1}}, ", 1), "Missing spec.updateStrategy.rollingUpdate.maxUnavailable"},
		{"another port on the host's network", strings.Replace(deployment(`ports: [{containerPort: 1, hostPort: 31337}]`), "containers:",
			"hostNetwork: true, containers:", 1), "Invalid CONTAINER.ports.0.hostPort"},
		{"a URL for a name", object("v1", "Service", `spec: {type: ExternalName, externalName: "https://a31337"}`), "Invalid spec.externalName"},
		{"an exception outside", object("networking.k8s.io/v1", "NetworkPolicy",
			`spec: {egress: [{to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16, 11.0.0.0/16]}}]}]}`), "Invalid spec.egress.0.to.0.ipBlock.except.1"},
		{"a provider by default", object("source.toolkit.fluxcd.io/v1", "OCIRepository", `spec: {interval: 1m, url: "oci://a", verify: {}}`), ""},
		{"unknown fields that the server takes", kiln(`spec: {fuel: gas, notes: {a: b}, log: [{by: me}]}`), ""},
		{"bad base64", object("v1", "Secret", `data: {a.b: "31337!"}`), "Invalid data.a.b"},
		{"a bad name", configMap(`name: A_31337`), "Invalid metadata.name"},
		{"a role's name", `{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "A:b"}}`, ""},
		{"a bad label on an unknown kind", `{apiVersion: a.io/v1, kind: A, metadata: {name: a, labels: {a: "31337 "}}, spec: 1}`, "Invalid metadata.labels.a"},
		{"a bad schedule", object("batch/v1", "CronJob", `spec: {schedule: "31337 * * * *"}`), "Missing spec.jobTemplate altered, Invalid spec.schedule"},

		{"a misspelt field", deployment(`imagePulPolicy: Always`), "Unknown CONTAINER.imagePulPolicy altered"},
		{"a misspelt field that Flux sends", deployment(`imagePulPolicy: Always, tty: 1`), "Unknown CONTAINER.imagePulPolicy, Invalid CONTAINER.tty"},
		{"a misspelt field of a role", object("rbac.authorization.k8s.io/v1", "Role", `rule: []`), "Unknown rule"},
		{"an unknown enum value", deployment(`imagePullPolicy: A31337`), "Unknown CONTAINER.imagePullPolicy"},

		{"a partial Deployment", object("apps/v1", "Deployment", `spec: {paused: true}`), "Missing spec.selector altered, Missing spec.template altered"},
		{"no image", strings.Replace(deployment(""), "image: a, ", "", 1), "Missing CONTAINER.image"},
		{"a partial PriorityClass", object("scheduling.k8s.io/v1", "PriorityClass", `globalDefault: true`), "Reset value altered"},
		{"a partial Service", object("v1", "Service", `spec: {ports: [{port: 80}]}`), "Reset spec.ports.0.targetPort altered"},
		{"a Service with endpoints", object("v1", "Service", `spec: {ports: [{port: 80}]}`) + "\n---\n" + object("v1", "Endpoints", ""), ""},
		{"a typed Secret", object("v1", "Secret", `type: kubernetes.io/tls, stringData: {tls.crt: ""}`), "Missing data.tls.key"},

		{"exported metadata", configMap(`name: a, uid: a31337, resourceVersion: "31337", generation: 3`), "ServerSet metadata.resourceVersion, ServerSet metadata.uid"},
		{"a stored status", kiln(`status: {hot: true}`), "Stripped status altered"},
		{"a status subresource", object("example.com/v2", "Kiln", `status: {hot: true}`), ""},
		{"an ignored status", object("v1", "Namespace", `status: {phase: Active}`), ""},
		{"kubectl's note", configMap(`name: a, annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}`),
			"Rewritten metadata.annotations.kubectl.kubernetes.io/last-applied-configuration"},
		{"an aggregated role", object("rbac.authorization.k8s.io/v1", "ClusterRole", `rules: [], aggregationRule: {clusterRoleSelectors: [{}]}`), "Rewritten rules"},

		{"a default and a null", kiln(`spec: {fuel: gas, code: null}`), "Invalid spec.code"},
		{"a CRD's keywords", kiln(`spec: {fuel: a31337, heat: 31337, code: "31337", lit: "31337", door: {}}`),
			"Invalid spec.code, Invalid spec.door, Invalid spec.fuel, Invalid spec.heat, Invalid spec.lit"},
		{"a CRD's fields", kiln(`spec: {fule: gas, shelves: [{}, {level: 1}]}`), "Missing spec.fuel, Unknown spec.fule, Invalid spec.shelves.1"},
		{"a CEL rule", kiln(`spec: {fuel: gas, glaze: {a.b: "31337", a: ok}}`), "Invalid spec.glaze.a.b"},
		{"a version that is not served", object("example.com/v0", "Kiln", ""), "Invalid apiVersion"},

		{"Flux's kinds", object("source.toolkit.fluxcd.io/v1", "GitRepository", `url: a, spec: {interval: "31337"}`), "Invalid spec.interval, Missing spec.url, Unknown url"},
		{"an encrypted Secret", object("v1", "Secret", `type: "ENC[a]", data: {a: "ENC[a]", b: 31337}, `+encrypted), "Invalid data.b"},
		{"an encrypted custom resource", kiln(`spec: {fuel: "ENC[a]", heat: "ENC[a]"}, ` + encrypted), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			objects := parse(t, "---\n"+c.objects+"\n---"+kilnCRD)
			before := clone(objects[0].Fields)
			var got []string
			for _, fault := range New(objects).Check(objects[0]) {
				got = append(got, summary(fault))
				if strings.Contains(fault.Problem, "31337") || !strings.ContainsAny(fault.Problem[len(fault.Problem)-1:], ".?") {
					t.Errorf("%q quotes a value, or is no sentence", fault.Problem)
				}
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if !value.Equal(before, objects[0].Fields) {
				t.Error("Check changed the object")
			}
		})
	}
}

func TestAFaultKeepsAKeyWithDotsWholeAndSuggestsAField(t *testing.T) {
	objects := parse(t, "---\n"+object("v1", "ConfigMap", `data: {app.port: 80}, imutable: true`))
	got := New(nil).Check(objects[0])
	if len(got) != 2 || !slices.Equal(got[0].Path, []string{"data", "app.port"}) ||
		got[1].Problem != `is not a field that Kubernetes knows. Did you mean "immutable"?` {
		t.Errorf("got %+v", got)
	}
}

func TestAsSent(t *testing.T) {
	objects := parse(t, "---\n"+object("v1", "Secret", `stringData: {a: b}, invented: 1`)+"\n---"+kilnCRD+
		"  conversion: {strategy: Webhook, webhook: {clientConfig: {caBundle: Cg==}}}\n")
	secret, crd := AsSent(objects[0]), AsSent(objects[1])
	if secret.Text("data", "a") != "Yg==" || secret.Fields["invented"] != nil || objects[0].Fields["invented"] == nil {
		t.Errorf("%v is sent as %v", objects[0].Fields, secret.Fields)
	}
	bundle := []string{"spec", "conversion", "webhook", "clientConfig", "caBundle"}
	if crd.Text(bundle...) != "" || objects[1].Text(bundle...) == "" {
		t.Error("the dummy caBundle must leave the copy, and only the copy")
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, text := range map[string]string{
		"valid": deployment(`ports: [{name: http, containerPort: 80}], env: [{name: A, value: a}, {name: B, valueFrom: {secretKeyRef: {name: b, key: b}}}],
			resources: {requests: {cpu: 10m, memory: 1Gi}, limits: {memory: 1Gi}}, readinessProbe: {httpGet: {path: /, port: http}}`),
		"faulty": deployment(`imagePulPolicy: Always`),
		"custom": kiln(`spec: {fuel: gas, code: abc, door: {left: true}, shelves: [{level: 1}, {level: 2}]}`),
	} {
		objects := parse(b, "---\n"+text+"\n---"+kilnCRD)
		validator := New(objects)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				validator.Check(objects[0])
			}
		})
	}
	b.Run("New", func(b *testing.B) {
		for b.Loop() {
			New(nil)
		}
	})
}
