package validate

import (
	"math"

	"k8s.io/apimachinery/pkg/util/sets"
)

func podRules() rules {
	return rules{
		"core/v1.PodSpec":                     all(containersFitPod, ownDNS, sharesTheHost),
		"core/v1.PodSpec: hostname subdomain": dnsLabel,
		"core/v1.PodSpec: serviceAccountName nodeName priorityClassName runtimeClassName": dnsName,

		"core/v1.PodSpec.nodeSelector":           labelMap,
		"core/v1.PodSpec.activeDeadlineSeconds":  between(1, math.MaxInt32),
		"core/v1.PodOS.name":                     enum("linux", "windows"),
		"core/v1.PodReadinessGate.conditionType": qualifiedName,
		"core/v1.PodDNSConfig.nameservers":       each(ipAddress),
		"core/v1.HostAlias.ip":                   ipAddress,
		"core/v1.HostAlias.hostnames":            each(dnsName),

		"core/v1.PodSecurityContext: runAsUser runAsGroup fsGroup": userID,
		"core/v1.PodSecurityContext.supplementalGroups":            each(userID),
		"core/v1.PodSecurityContext.sysctls":                       uniqueBy("name"),

		"scheduling/v1.PriorityClass": keepsPriority,

		"core/v1.Toleration":                       tolerationAgrees,
		"core/v1.Toleration.key":                   qualifiedName,
		"core/v1.NodeSelectorRequirement":          valuesFitOperator,
		"core/v1.NodeSelectorRequirement.key":      qualifiedName,
		"core/v1.PreferredSchedulingTerm.weight":   between(1, 100),
		"core/v1.WeightedPodAffinityTerm.weight":   between(1, 100),
		"core/v1.PodAffinityTerm.topologyKey":      qualifiedName,
		"core/v1.PodAffinityTerm.namespaces":       each(dnsLabel),
		"core/v1.TopologySpreadConstraint.maxSkew": atLeast(1),
	}
}

func containersFitPod(pod *node) {
	volumes, names := sets.Set[string]{}, sets.Set[string]{}
	for _, volume := range pod.at("volumes").items() {
		volumes.Insert(volume.text("name"))
	}
	if template := pod.parent; template != nil && template.parent != nil {
		for _, claim := range template.parent.at("volumeClaimTemplates").items() {
			volumes.Insert(claim.text("metadata", "name"))
		}
	}
	containers := pod.at("containers").items()
	for _, container := range containers {
		names.Insert(container.text("name"))
	}
	for _, container := range pod.at("initContainers").items() {
		if container.has("name") && names.Has(container.text("name")) {
			container.at("name").invalid("must differ from the names of the containers.")
		}
		containers = append(containers, container)
	}
	for _, container := range containers {
		for _, mount := range container.at("volumeMounts").items() {
			// A container without an image patches a live one, whose pod may have the volume.
			if mount.has("name") && container.has("image") && !volumes.Has(mount.text("name")) {
				mount.at("name").conflict("must be the name of one of the pod's volumes.")
			}
		}
	}
}

func sharesTheHost(pod *node) {
	if shared := pod.at("shareProcessNamespace"); shared.val == true && pod.at("hostPID").val == true {
		shared.conflict("cannot be true together with hostPID.")
	}
	if pod.at("hostNetwork").val != true {
		return
	}
	for _, container := range pod.at("containers").items() {
		for _, port := range container.at("ports").items() {
			own, _ := port.number("containerPort")
			if host, _ := port.number("hostPort"); host != 0 && host != own {
				port.at("hostPort").conflict("must equal containerPort, since hostNetwork is true.")
			}
		}
	}
}

func ownDNS(pod *node) {
	if pod.text("dnsPolicy") == "None" {
		pod.at("dnsConfig").require("nameservers")
	}
}

func tolerationAgrees(n *node) {
	switch operator := n.text("operator"); {
	case operator != "Exists" && !n.has("key"):
		n.at("operator").invalid("must be Exists, since there is no key.")
	case operator == "Exists" && n.has("value"):
		n.at("value").invalid("must be empty where the operator is Exists.")
	case operator == "" || operator == "Equal":
		labelValue(n.at("value"))
	}
	if n.has("tolerationSeconds") && n.text("effect") != "NoExecute" {
		n.at("effect").invalid("must be NoExecute, since tolerationSeconds is given.")
	}
}

func keepsPriority(class *node) {
	if !class.has("value") {
		class.at("value").report(Reset, "is absent, so Flux sends 0.")
	}
}
