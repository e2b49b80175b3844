package hazard

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

var placeholder = regexp.MustCompile(
	`<[^<>]+>|\$\{[^}]*\}|\$[A-Za-z_]\w*|\{\{.*\}\}|__[A-Z][A-Z0-9_]*__|%[A-Z][A-Z0-9_]*%`)

// placeholdersIn looks only at names and images. In a script or a config file, ${VAR} is plain text.
func placeholdersIn(object manifest.Object) [][]string {
	fields := [][]string{{"metadata", "name"}, {"metadata", "namespace"}}
	for _, container := range kube.Containers(object) {
		fields = append(fields, kube.Below(container, "image"))
	}
	return slices.DeleteFunc(fields, func(field []string) bool {
		return !placeholder.MatchString(object.Text(field...))
	})
}

func (in *inspection) placeholders(object manifest.Object) {
	for _, field := range placeholdersIn(object) {
		if found := placeholder.FindString(object.Text(field...)); !in.HasClusterVariables || !build.Unresolved(found) {
			in.Add(finding.Placeholder.At(object.Locate(field...),
				"The %s of %s holds %s, which a CI job is probably meant to fill in. Flux applies it as it is.",
				field[len(field)-1], object.ID(), found))
		}
	}
}

// imageReference is a little wider than what a container runtime takes: host, repository, tag and digest.
var imageReference = regexp.MustCompile(`^(?:[\w.:\[\]-]+/)?[a-z0-9._/-]+(?::\w[\w.-]*)?(?:@[\w+.-]+:\w+)?$`)

// invalidImages finds the placeholders of any other style, such as @TAG. The API server takes them, and no pod starts.
func (in *inspection) invalidImages(object manifest.Object) {
	for _, container := range kube.Containers(object) {
		field := kube.Below(container, "image")
		image := strings.TrimSpace(object.Text(field...))
		isHidden := kube.IsEncrypted(object) || placeholder.MatchString(image)
		if image == "" || isHidden || imageReference.MatchString(image) {
			continue
		}
		in.Add(finding.Placeholder.At(object.Locate(field...),
			"The image of %s cannot be pulled as it is written. A CI job is probably meant to fill it in.",
			object.ID()))
	}
}

func (in *inspection) jobWithTTL(object manifest.Object) {
	if !kube.DeletesItself(object) {
		return
	}
	found := finding.JobWithTTL.At(object.Locate("spec", "ttlSecondsAfterFinished"),
		"%s deletes itself when it is done, so Flux creates and runs it again every five minutes.", object.ID())
	// The Jobs that make a webhook's certificate, as ingress-nginx's do, are made to be repeated.
	if strings.Contains(object.Text("spec", "template", "spec", "containers", "0", "image"), "certgen") {
		found = found.WithoutFix()
	}
	in.Add(found)
}

func (in *inspection) removedAPI(object manifest.Object) {
	apiVersion, kind := object.APIVersion(), object.ID().Kind
	report := func(product, successor string) {
		in.Add(finding.APIRemoved.At(object.Locate("apiVersion"),
			"%s has the apiVersion %s, which %s removed. In Flux, one such object stops its whole app.",
			object.ID(), apiVersion, product).
			WithFix("%s; or, for an older cluster, accept it with --allow api-removed", successor))
	}
	if successor, since, removed := in.Version.Removed(apiVersion, kind); removed {
		report(fmt.Sprintf("Flux 2.%d", since), "convert it to "+successor)
		return
	}
	for _, row := range in.removals {
		if row.apiVersion == apiVersion && (row.kinds == "" || slices.Contains(strings.Fields(row.kinds), kind)) {
			if row.successor == "" {
				report("Kubernetes "+row.release, "delete it")
			} else {
				report("Kubernetes "+row.release, "convert it to "+row.successor)
			}
			return
		}
	}
}

// removal is an API version that Kubernetes no longer serves, for some kinds or for all.
type removal struct{ apiVersion, kinds, release, successor string }

func removals() []removal {
	return []removal{
		{"extensions/v1beta1", "Ingress", "1.22", "networking.k8s.io/v1"},
		{"extensions/v1beta1", "NetworkPolicy", "1.16", "networking.k8s.io/v1"},
		{"extensions/v1beta1", "PodSecurityPolicy", "1.16", ""},
		{"extensions/v1beta1", "", "1.16", "apps/v1"},
		{"apps/v1beta1", "", "1.16", "apps/v1"},
		{"apps/v1beta2", "", "1.16", "apps/v1"},
		{"admissionregistration.k8s.io/v1beta1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration", "1.22",
			"admissionregistration.k8s.io/v1"},
		{"apiextensions.k8s.io/v1beta1", "", "1.22", "apiextensions.k8s.io/v1"},
		{"apiregistration.k8s.io/v1beta1", "", "1.22", "apiregistration.k8s.io/v1"},
		{"certificates.k8s.io/v1beta1", "CertificateSigningRequest", "1.22", "certificates.k8s.io/v1"},
		{"coordination.k8s.io/v1beta1", "Lease", "1.22", "coordination.k8s.io/v1"},
		{"networking.k8s.io/v1beta1", "Ingress IngressClass", "1.22", "networking.k8s.io/v1"},
		{"rbac.authorization.k8s.io/v1beta1", "", "1.22", "rbac.authorization.k8s.io/v1"},
		{"scheduling.k8s.io/v1beta1", "PriorityClass", "1.22", "scheduling.k8s.io/v1"},
		{"storage.k8s.io/v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment", "1.22", "storage.k8s.io/v1"},
		{"storage.k8s.io/v1beta1", "CSIStorageCapacity", "1.27", "storage.k8s.io/v1"},
		{"batch/v1beta1", "", "1.25", "batch/v1"},
		{"discovery.k8s.io/v1beta1", "", "1.25", "discovery.k8s.io/v1"},
		{"node.k8s.io/v1beta1", "", "1.25", "node.k8s.io/v1"},
		{"policy/v1beta1", "PodSecurityPolicy", "1.25", ""},
		{"policy/v1beta1", "", "1.25", "policy/v1"},
		{"autoscaling/v2beta1", "", "1.25", "autoscaling/v2"},
		{"autoscaling/v2beta2", "", "1.26", "autoscaling/v2"},
		{"flowcontrol.apiserver.k8s.io/v1beta1", "", "1.26", "flowcontrol.apiserver.k8s.io/v1"},
		{"flowcontrol.apiserver.k8s.io/v1beta2", "", "1.29", "flowcontrol.apiserver.k8s.io/v1"},
		{"flowcontrol.apiserver.k8s.io/v1beta3", "", "1.32", "flowcontrol.apiserver.k8s.io/v1"},
	}
}
