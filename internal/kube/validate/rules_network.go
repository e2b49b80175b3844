package validate

import (
	"net/netip"
	"slices"
	"strings"

	netutils "k8s.io/utils/net"
)

func networkRules() rules {
	return rules{
		"core/v1.ServiceSpec":                          all(servicePorts, fitsServiceType, keepsTargetPorts),
		"core/v1.ServiceSpec.ports":                    uniqueBy("name"),
		"core/v1.ServiceSpec.selector":                 labelMap,
		"core/v1.ServiceSpec.clusterIP":                clusterIP,
		"core/v1.ServiceSpec.externalName":             externalName,
		"core/v1.ServiceSpec.externalIPs":              each(ipAddress),
		"core/v1.ServiceSpec.loadBalancerSourceRanges": each(ipRange),
		"core/v1.ServicePort.name":                     dnsLabel,
		"core/v1.ServicePort: port nodePort":           portNumber,
		"core/v1.ServicePort.targetPort":               targetPort,
		"core/v1.ServicePort.appProtocol":              qualifiedName,
		"core/v1.EndpointAddress.ip":                   ipAddress,
		"core/v1.EndpointPort.name":                    dnsLabel,
		"core/v1.EndpointPort.port":                    portNumber,

		"networking/v1.IngressSpec":                  atLeastOne("rules", "defaultBackend"),
		"networking/v1.IngressSpec.ingressClassName": dnsName,
		"networking/v1.IngressRule.host":             all(hostName, notAnAddress),
		"networking/v1.IngressTLS.hosts":             each(hostName),
		"networking/v1.IngressTLS.secretName":        dnsName,
		"networking/v1.HTTPIngressPath":              ingressPath,
		"networking/v1.IngressBackend":               exactlyOne("service", "resource"),
		"networking/v1.IngressServiceBackend.name":   dnsLabel,
		"networking/v1.ServiceBackendPort":           backendPort,
		"networking/v1.ServiceBackendPort.name":      portName,
		"networking/v1.ServiceBackendPort.number":    portNumber,

		"networking/v1.NetworkPolicyPort":               notAbove("port", "endPort"),
		"networking/v1.NetworkPolicyPort: port endPort": portNumberOrName,
		"networking/v1.NetworkPolicyPeer": all(atLeastOne("podSelector", "namespaceSelector", "ipBlock"),
			atMostOne("podSelector", "ipBlock"), atMostOne("namespaceSelector", "ipBlock")),
		"networking/v1.IPBlock":        exceptsWithin,
		"networking/v1.IPBlock.cidr":   ipRange,
		"networking/v1.IPBlock.except": each(ipRange),
	}
}

func isHeadless(spec *node) bool {
	return spec.text("clusterIP") == "None" || spec.text("clusterIPs", "0") == "None"
}

func servicePorts(spec *node) {
	if spec.text("type") == "ExternalName" {
		spec.require("externalName")
	} else if !isHeadless(spec) {
		spec.require("ports")
	}
	if ports := spec.at("ports").items(); len(ports) > 1 {
		for _, port := range ports {
			port.require("name")
		}
	}
}

func fitsServiceType(spec *node) {
	serviceType := spec.at("type")
	forLoadBalancers := []string{"loadBalancerSourceRanges", "loadBalancerClass", "allocateLoadBalancerNodePorts"}
	isInternal := !serviceType.isSet() || serviceType.text() == "ClusterIP"
	hasNodePort := slices.ContainsFunc(spec.at("ports").items(), func(port *node) bool {
		number, _ := port.number("nodePort")
		return number != 0
	})
	switch {
	case isInternal && hasNodePort:
		serviceType.conflict("must be NodePort or LoadBalancer, since a port has a nodePort.")
	case isInternal && spec.has("externalTrafficPolicy") && !spec.has("externalIPs"):
		serviceType.conflict("must be NodePort or LoadBalancer, since externalTrafficPolicy is given.")
	case serviceType.text() != "LoadBalancer" &&
		slices.ContainsFunc(forLoadBalancers, func(key string) bool { return spec.has(key) }):
		serviceType.conflict("must be LoadBalancer, since " + anyOf(forLoadBalancers) + " is given.")
	case isHeadless(spec) && (serviceType.text() == "NodePort" || serviceType.text() == "LoadBalancer"):
		serviceType.invalid("must be ClusterIP for a headless Service.")
	}
}

// keepsTargetPorts finds a Service that has nothing behind it, and so is probably a patch of a live one.
func keepsTargetPorts(spec *node) {
	ports := spec.at("ports").items()
	standsAlone := len(spec.at("selector").fields()) > 0 || spec.served.Has(spec.id) ||
		spec.text("type") == "ExternalName" || isHeadless(spec)
	if standsAlone || slices.ContainsFunc(ports, func(port *node) bool { return port.has("targetPort") }) {
		return
	}
	for _, port := range ports {
		port.at("targetPort").report(Reset,
			"is absent, and with no selector this Service looks like a patch of a live one.")
	}
}

func externalName(n *node) {
	if n.parent.text("type") == "ExternalName" {
		dnsName(n.parent.child(n.step, strings.TrimSuffix(n.text(), ".")))
	}
}

func exceptsWithin(block *node) {
	outer, err := netip.ParsePrefix(block.text("cidr"))
	for _, except := range block.at("except").items() {
		inner, innerErr := netip.ParsePrefix(except.text())
		if err == nil && innerErr == nil && (!outer.Contains(inner.Addr()) || inner.Bits() <= outer.Bits()) {
			except.conflict("must be a smaller range within cidr.")
		}
	}
}

func clusterIP(n *node) {
	if n.text() != "None" {
		ipAddress(n)
	}
}

func targetPort(n *node) {
	if number, isNumber := n.number(); !isNumber || number != 0 {
		portNumberOrName(n)
	}
}

func notAnAddress(n *node) {
	if netutils.ParseIPSloppy(n.text()) != nil {
		n.invalid("must be a DNS name, not an IP address.")
	}
}

func ingressPath(n *node) {
	if n.has("path") || n.text("pathType") == "Exact" || n.text("pathType") == "Prefix" {
		absolutePath(n.at("path"))
	}
}

func backendPort(n *node) {
	if number, _ := n.number("number"); number != 0 {
		atMostOne("name", "number")(n)
	} else if !n.has("name") {
		n.report(Missing, "must have name or number.")
	}
}
