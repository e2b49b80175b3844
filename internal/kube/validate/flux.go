package validate

import (
	"reflect"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	automationv1 "github.com/fluxcd/image-automation-controller/api/v1"
	reflectorv1 "github.com/fluxcd/image-reflector-controller/api/v1"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	notificationv1 "github.com/fluxcd/notification-controller/api/v1"
	notificationv1beta3 "github.com/fluxcd/notification-controller/api/v1beta3"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
)

func fluxSpecs() map[string]reflect.Type {
	return map[string]reflect.Type{
		"kustomize.toolkit.fluxcd.io/v1 Kustomization":     reflect.TypeFor[kustomizev1.KustomizationSpec](),
		"helm.toolkit.fluxcd.io/v2 HelmRelease":            reflect.TypeFor[helmv2.HelmReleaseSpec](),
		"source.toolkit.fluxcd.io/v1 Bucket":               reflect.TypeFor[sourcev1.BucketSpec](),
		"source.toolkit.fluxcd.io/v1 GitRepository":        reflect.TypeFor[sourcev1.GitRepositorySpec](),
		"source.toolkit.fluxcd.io/v1 HelmRepository":       reflect.TypeFor[sourcev1.HelmRepositorySpec](),
		"source.toolkit.fluxcd.io/v1 OCIRepository":        reflect.TypeFor[sourcev1.OCIRepositorySpec](),
		"source.toolkit.fluxcd.io/v1 HelmChart":            reflect.TypeFor[sourcev1.HelmChartSpec](),
		"image.toolkit.fluxcd.io/v1 ImageRepository":       reflect.TypeFor[reflectorv1.ImageRepositorySpec](),
		"image.toolkit.fluxcd.io/v1 ImagePolicy":           reflect.TypeFor[reflectorv1.ImagePolicySpec](),
		"image.toolkit.fluxcd.io/v1 ImageUpdateAutomation": reflect.TypeFor[automationv1.ImageUpdateAutomationSpec](),
		"notification.toolkit.fluxcd.io/v1 Receiver":       reflect.TypeFor[notificationv1.ReceiverSpec](),
		"notification.toolkit.fluxcd.io/v1beta3 Alert":     reflect.TypeFor[notificationv1beta3.AlertSpec](),
		"notification.toolkit.fluxcd.io/v1beta3 Provider":  reflect.TypeFor[notificationv1beta3.ProviderSpec](),
	}
}

func checkFlux(root *node, spec *shape) {
	for _, top := range root.items() {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status", "sops"}, top.step) {
			top.report(Unknown, "is not a field at the top level.")
		}
	}
	if root.fields()["spec"] != nil { // Flux's CRDs do not require one.
		walker{isFlux: true}.walk(root.at("spec"), spec)
	}
}
