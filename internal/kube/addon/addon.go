// Package addon knows the common cluster add-ons: what their charts and folders
// are called, and which kinds they bring.
package addon

import (
	"path"
	"slices"
	"strings"
)

// Addon is one well-known add-on.
type Addon struct {
	// Names are its charts' names, which are also what people call its folder.
	Names []string
	// Groups maps each API group that it brings to the kinds in it that are cluster-scoped.
	Groups map[string][]string
}

// Named finds the add-on that a folder or chart stands for. chart may be a path, a URL or an archive's name.
func Named(chart string) (Addon, bool) {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path.Base(chart)), "-system"), "-crds")
	if archive, ok := strings.CutSuffix(name, ".tgz"); ok {
		name = archive[:max(strings.LastIndex(archive, "-"), 0)]
	}
	for _, known := range All() {
		if slices.Contains(known.Names, name) {
			return known, true
		}
	}
	return Addon{}, false
}

type groups = map[string][]string

// All lists the add-ons. One without names comes with a distribution or a cloud, and only lends its scopes.
func All() []Addon {
	add := func(names string, g groups) Addon { return Addon{Names: strings.Fields(names), Groups: g} }
	kinds := strings.Fields
	return []Addon{
		add("cert-manager certmanager", groups{"cert-manager.io": kinds("ClusterIssuer"), "acme.cert-manager.io": nil}),
		add("trust-manager", groups{"trust.cert-manager.io": kinds("Bundle")}),
		add("ingress-nginx nginx-ingress nginx-ingress-controller haproxy-ingress kubernetes-ingress", nil),
		add("traefik", groups{"traefik.io": nil, "traefik.containo.us": nil}),
		add("contour", groups{"projectcontour.io": nil}),
		add("kong", groups{"configuration.konghq.com": kinds("KongClusterPlugin KongLicense KongVault")}),
		add("gateway-api", groups{"gateway.networking.k8s.io": kinds("GatewayClass")}),
		add("envoy-gateway gateway-helm", groups{"gateway.envoyproxy.io": nil}),
		add("aws-load-balancer-controller", groups{"elbv2.k8s.aws": kinds("IngressClassParams")}),
		add("istio istiod istio-base", groups{
			"networking.istio.io": nil, "security.istio.io": nil, "telemetry.istio.io": nil, "install.istio.io": nil,
		}),
		add("linkerd linkerd-control-plane", groups{"linkerd.io": nil, "policy.linkerd.io": nil}),
		add("metallb", groups{"metallb.io": nil}),
		add("cilium", groups{"cilium.io": kinds(`
			CiliumClusterwideNetworkPolicy CiliumClusterwideEnvoyConfig CiliumCIDRGroup
			CiliumEgressGatewayPolicy CiliumLoadBalancerIPPool CiliumL2AnnouncementPolicy CiliumPodIPPool
			CiliumBGPPeeringPolicy CiliumBGPClusterConfig CiliumBGPPeerConfig CiliumBGPAdvertisement
			CiliumBGPNodeConfigOverride`)}),
		add("calico tigera-operator", groups{
			"operator.tigera.io":    kinds("Installation APIServer ImageSet"),
			"projectcalico.org":     kinds(calicoClusterKinds),
			"crd.projectcalico.org": kinds(calicoClusterKinds),
		}),
		add("external-dns", groups{"externaldns.k8s.io": nil}),
		add("sealed-secrets", groups{"bitnami.com": nil}),
		add("external-secrets external-secrets-operator", groups{
			"external-secrets.io":            kinds("ClusterSecretStore ClusterExternalSecret ClusterPushSecret"),
			"generators.external-secrets.io": kinds("ClusterGenerator"),
		}),
		add("vault-secrets-operator", groups{"secrets.hashicorp.com": nil}),
		add("secrets-store-csi-driver", groups{"secrets-store.csi.x-k8s.io": nil}),
		add("kube-prometheus-stack kube-prometheus prometheus-operator", groups{"monitoring.coreos.com": nil}),
		add("grafana-operator", groups{"grafana.integreatly.org": nil}),
		add("opentelemetry-operator", groups{"opentelemetry.io": nil}),
		add("prometheus metrics-server reloader cluster-autoscaler kured local-path-provisioner "+
			"nfs-subdir-external-provisioner", nil),
		add("keda", groups{"keda.sh": kinds("ClusterTriggerAuthentication")}),
		add("vpa vertical-pod-autoscaler", groups{"autoscaling.k8s.io": nil}),
		add("karpenter", groups{
			"karpenter.sh":      kinds("NodePool NodeClaim Provisioner"),
			"karpenter.k8s.aws": kinds("EC2NodeClass AWSNodeTemplate"),
		}),
		add("kyverno", groups{"kyverno.io": kinds("ClusterPolicy ClusterCleanupPolicy GlobalContextEntry")}),
		add("gatekeeper", groups{
			"templates.gatekeeper.sh":   kinds("ConstraintTemplate"),
			"constraints.gatekeeper.sh": kinds("*"),
			"mutations.gatekeeper.sh":   kinds("*"),
			"config.gatekeeper.sh":      nil,
		}),
		add("longhorn", groups{"longhorn.io": nil}),
		add("rook-ceph", groups{"ceph.rook.io": nil}),
		add("snapshot-controller",
			groups{"snapshot.storage.k8s.io": kinds("VolumeSnapshotClass VolumeSnapshotContent")}),
		add("velero", groups{"velero.io": nil}),
		add("cloudnative-pg cnpg", groups{"postgresql.cnpg.io": kinds("ClusterImageCatalog")}),
		add("strimzi strimzi-kafka-operator", groups{"kafka.strimzi.io": nil}),
		add("argo-cd argocd", groups{"argoproj.io": kinds("ClusterWorkflowTemplate ClusterAnalysisTemplate")}),
		add("flux-operator", groups{"fluxcd.controlplane.io": nil}),
		add("system-upgrade-controller", groups{"upgrade.cattle.io": nil}),
		add("", groups{
			"helm.cattle.io": nil, "networking.gke.io": nil, "route.openshift.io": nil,
			"cloud.google.com":         kinds("ComputeClass"),
			"source.toolkit.fluxcd.io": nil, "kustomize.toolkit.fluxcd.io": nil, "helm.toolkit.fluxcd.io": nil,
			"image.toolkit.fluxcd.io": nil, "notification.toolkit.fluxcd.io": nil,
		}),
	}
}

const calicoClusterKinds = "GlobalNetworkPolicy GlobalNetworkSet IPPool BGPPeer BGPConfiguration FelixConfiguration " +
	"HostEndpoint"
