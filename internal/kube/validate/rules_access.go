package validate

import (
	"net/url"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
)

func accessRules() rules {
	webhook := all(on("name", webhookName), on("timeoutSeconds", between(1, 30)),
		on("sideEffects", only("None", "NoneOnDryRun")),
		on("admissionReviewVersions", reviewVersions))
	return rules{
		"rbac/v1.PolicyRule":                 policyRule,
		"rbac/v1.Subject":                    subject,
		"rbac/v1.Subject.kind":               only("Group", "ServiceAccount", "User"),
		"rbac/v1.RoleRef.apiGroup":           only(rbacv1.GroupName),
		"rbac/v1.RoleRef.name":               pathSegment,
		"rbac/v1.RoleBinding.roleRef":        on("kind", only("ClusterRole", "Role")),
		"rbac/v1.ClusterRoleBinding.roleRef": on("kind", only("ClusterRole")),

		"admissionregistration/v1.ValidatingWebhook":                  webhook,
		"admissionregistration/v1.MutatingWebhook":                    webhook,
		"admissionregistration/v1.MutatingWebhook.reinvocationPolicy": enum("IfNeeded", "Never"),
		"admissionregistration/v1.WebhookClientConfig":                exactlyOne("service", "url"),
		"admissionregistration/v1.WebhookClientConfig.url":            webhookURL,
		"admissionregistration/v1.ServiceReference.path":              unlessEmpty(absolutePath),
		"admissionregistration/v1.ServiceReference.port":              portNumber,
		"admissionregistration/v1.Rule.scope":                         enum("*", "Cluster", "Namespaced"),
	}
}

func policyRule(n *node) {
	switch {
	case !n.has("nonResourceURLs"):
		n.require("apiGroups", "resources")
	case n.id.Kind == "Role":
		n.at("nonResourceURLs").invalid("can be given only in a ClusterRole.")
	case n.has("apiGroups") || n.has("resources") || n.has("resourceNames"):
		n.at("nonResourceURLs").invalid("cannot be given in a rule about resources.")
	}
}

func subject(n *node) {
	if n.text("kind") != "ServiceAccount" {
		on("apiGroup", only(rbacv1.GroupName))(n)
		return
	}
	on("name", dnsName)(n)
	if n.has("apiGroup") {
		n.at("apiGroup").invalid("must be empty for a ServiceAccount.")
	}
	if n.id.Kind == "ClusterRoleBinding" {
		n.require("namespace")
	}
}

func webhookName(n *node) {
	dnsName(n)
	if strings.Count(n.text(), ".") < 2 {
		n.invalid("must be a DNS name of at least three parts, such as check.example.com.")
	}
}

func webhookURL(n *node) {
	if parsed, err := url.Parse(n.text()); err != nil || parsed.Scheme != "https" || parsed.Host == "" {
		n.invalid("must be an https URL.")
	}
}

func reviewVersions(n *node) {
	requireUnique(n)
	if !slices.ContainsFunc(n.items(),
		func(version *node) bool { return version.text() == "v1" || version.text() == "v1beta1" }) {
		n.invalid("must include v1 or v1beta1.")
	}
}
