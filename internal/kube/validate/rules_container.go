package validate

import (
	"slices"
	"strings"
)

func containerRules() rules {
	return rules{
		"core/v1.Container":       probesFitTheirUse,
		"core/v1.Container.name":  dnsLabel,
		"core/v1.Container.ports": uniqueBy("name"),

		"core/v1.ContainerPort.name":                    portName,
		"core/v1.ContainerPort: containerPort hostPort": portNumber,
		"core/v1.ContainerResizePolicy.resourceName":    enum("cpu", "memory"),
		"core/v1.ContainerResizePolicy.restartPolicy":   enum("NotRequired", "RestartContainer"),

		"core/v1.EnvVar":      atMostOne("value", "valueFrom"),
		"core/v1.EnvVar.name": variableName,
		"core/v1.EnvVarSource": exactlyOne("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef",
			"fileKeyRef"),
		"core/v1.EnvVarSource.fieldRef": podField("spec.nodeName", "spec.serviceAccountName", "status.hostIP",
			"status.hostIPs",
			"status.podIP", "status.podIPs"),
		"core/v1.EnvVarSource: configMapKeyRef secretKeyRef": all(on("name", dnsName), on("key", dataKey)),
		"core/v1.EnvFromSource":                              exactlyOne("configMapRef", "secretRef"),
		"core/v1.EnvFromSource.prefix":                       variableName,
		"core/v1.EnvFromSource: configMapRef secretRef":      on("name", namePrefix),
		"core/v1.ObjectFieldSelector.apiVersion":             only("v1"),
		"core/v1.ResourceFieldSelector.resource":             containerResourceField,

		"core/v1.ResourceRequirements": all(notAbove("requests", "limits"), extendedAreLimited),
		"core/v1.ResourceRequirements: limits requests": all(each(notNegative),
			eachKey(resourceName("cpu", "memory", "ephemeral-storage"))),

		"core/v1.ProbeHandler": exactlyOne("exec", "httpGet", "tcpSocket", "grpc"),
		"core/v1.Probe: initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold": atLeast(0),
		"core/v1.Probe.terminationGracePeriodSeconds":                                                       atLeast(1),

		"core/v1.LifecycleHandler":     exactlyOne("exec", "httpGet", "tcpSocket", "sleep"),
		"core/v1.HTTPGetAction.port":   portNumberOrName,
		"core/v1.TCPSocketAction.port": portNumberOrName,
		"core/v1.GRPCAction.port":      portNumber,
		"core/v1.HTTPHeader.name":      headerName,

		"core/v1.SecurityContext":                       privilegesAgree,
		"core/v1.SecurityContext: runAsUser runAsGroup": userID,
		"core/v1.SeccompProfile":                        localProfile,
	}
}

func probesFitTheirUse(container *node) {
	for _, probe := range []string{"livenessProbe", "startupProbe"} {
		if threshold, _ := container.number(probe, "successThreshold"); threshold > 1 {
			container.at(probe, "successThreshold").invalid("must be 1.")
		}
	}
	if container.has("readinessProbe", "terminationGracePeriodSeconds") {
		container.at("readinessProbe",
			"terminationGracePeriodSeconds").invalid("cannot be given for a readiness probe.")
	}
	if container.parent.step != "initContainers" || container.has("restartPolicy") {
		return
	}
	for _, key := range []string{"livenessProbe", "readinessProbe", "startupProbe", "lifecycle"} {
		if container.has(key) {
			container.at(key).invalid("cannot be given for an init container without restartPolicy: Always.")
		}
	}
}

// podField checks a reference to a field of the pod, which is one of its metadata or of more.
func podField(more ...string) rule {
	known := enum(append([]string{"metadata.name", "metadata.namespace", "metadata.uid"}, more...)...)
	return on("fieldPath", func(n *node) {
		isSubscript := strings.HasPrefix(n.text(), "metadata.labels['") ||
			strings.HasPrefix(n.text(), "metadata.annotations['")
		// spec.host is the old name of spec.nodeName.
		if !isSubscript && n.text() != "spec.host" {
			known(n)
		}
	})
}

func containerResourceField(n *node) {
	if !strings.Contains(n.text(), ".hugepages-") {
		enum("limits.cpu", "limits.memory", "limits.ephemeral-storage", "requests.cpu", "requests.memory",
			"requests.ephemeral-storage")(n)
	}
}

func resourceName(standard ...string) rule {
	return func(n *node) {
		switch name := n.text(); {
		case slices.Contains(standard, name):
		case strings.Contains(name, "/") || strings.Contains(name, "hugepages-"):
			qualifiedName(n)
		default:
			n.invalid("must be a resource that Kubernetes knows, such as cpu or memory, " +
				"or have a prefix such as example.com/.")
		}
	}
}

// extendedAreLimited checks resources such as GPUs, which cannot be overcommitted.
func extendedAreLimited(n *node) {
	for _, request := range n.at("requests").items() {
		if strings.Contains(request.step, "/") && !strings.Contains(request.step, "kubernetes.io/") {
			n.at("limits").require(request.step)
		}
	}
}

func privilegesAgree(n *node) {
	if escalation := n.at("allowPrivilegeEscalation"); escalation.val == false && n.at("privileged").val == true {
		escalation.invalid("cannot be false for a privileged container.")
	}
}

func localProfile(n *node) {
	isLocal, profile := n.text("type") == "Localhost", n.at("localhostProfile")
	if isLocal && profile.val == nil {
		n.require("localhostProfile")
	} else if !isLocal && profile.val != nil {
		n.at("type").conflict("must be Localhost, since localhostProfile is given.")
	}
}
