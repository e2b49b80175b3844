package validate

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func checkMetadata(metadata *node, isBuiltIn bool) {
	walker{}.walk(metadata, metadata.types.of(reflect.TypeFor[metav1.ObjectMeta]()))
	if name := metadata.at("name"); name.text() != "" && !name.isCiphertext() {
		checkName(name, isBuiltIn)
	}
	for _, key := range []string{"resourceVersion", "uid", "managedFields", "deletionTimestamp"} {
		if metadata.has(key) {
			metadata.at(key).report(ServerSet, "is set by the API server, which rejects an object that brings its own.")
		}
	}
}

func checkName(name *node, isBuiltIn bool) {
	const mostForCronJob = 52
	switch id := name.id; {
	case id.Group == "" && (id.Kind == "Namespace" || id.Kind == "Service"), id.Group == "apps" &&
		id.Kind == "StatefulSet":
		dnsLabel(name)
	case id.Group == "batch" && id.Kind == "CronJob" && len(id.Name) > mostForCronJob:
		name.invalid("must have at most 52 characters.")
	case id.Group == "batch" && len(id.Name) > content.LabelValueMaxLength &&
		name.parent.parent.at("spec", "manualSelector").val != true:
		name.invalid("must have at most 63 characters.")
	case hasLooseNames(id.Group, id.Kind, isBuiltIn):
		pathSegment(name)
	default:
		dnsName(name)
	}
}

func hasLooseNames(group, kind string, isBuiltIn bool) bool {
	if !isBuiltIn {
		// These are served by aggregated servers, and not from CRDs.
		return group == "apiregistration.k8s.io" || strings.HasSuffix(group, ".openshift.io")
	}
	loose := []string{"rbac.authorization.k8s.io", "certificates.k8s.io", "policy"}
	return slices.Contains(loose, group) ||
		slices.Contains([]string{"Event", "IPAddress", "CSIDriver", "LeaseCandidate"}, kind)
}

func metadataRules() rules {
	return rules{
		"meta/v1.ObjectMeta.namespace":                 dnsLabel,
		"meta/v1.ObjectMeta.labels":                    labelMap,
		"meta/v1.ObjectMeta.annotations":               annotationMap,
		"meta/v1.ObjectMeta.finalizers":                each(qualifiedName),
		"meta/v1.LabelSelector.matchLabels":            labelMap,
		"meta/v1.LabelSelectorRequirement":             valuesFitOperator,
		"meta/v1.LabelSelectorRequirement.key":         qualifiedName,
		"meta/v1.LabelSelectorRequirement.operator":    enum("In", "NotIn", "Exists", "DoesNotExist"),
		"meta/v1.LabelSelectorRequirement.values":      each(labelValue),
		"core/v1.PodTemplateSpec.metadata":             templateMetadata,
		"core/v1.NamespaceSpec.finalizers":             each(qualifiedName),
		"core/v1.ScopedResourceSelectorRequirement":    valuesFitOperator,
		"core/v1.TopologySelectorLabelRequirement.key": qualifiedName,
	}
}

func templateMetadata(n *node) {
	labelMap(n.at("labels"))
	annotationMap(n.at("annotations"))
}

func labelMap(n *node) {
	eachKey(qualifiedName)(n)
	each(labelValue)(n)
}

func annotationMap(n *node) {
	size := 0
	for key := range n.fields() {
		qualifiedName(n.child(key, strings.ToLower(key)))
		size += len(key) + len(n.text(key))
	}
	if size > apivalidation.TotalAnnotationSizeLimitB {
		n.invalid("must hold at most 256 KiB.")
	}
}

func valuesFitOperator(n *node) {
	switch n.text("operator") {
	case "In", "NotIn", "Gt", "Lt":
		n.require("values")
	case "Exists", "DoesNotExist":
		if n.has("values") {
			n.at("values").invalid("must be empty where the operator is Exists or DoesNotExist.")
		}
	}
}
