package validate

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func volumeRules() rules {
	return rules{
		"core/v1.Volume.name":                      dnsLabel,
		"core/v1.VolumeSource":                     atMostOne(fieldNames[corev1.VolumeSource]()...),
		"core/v1.VolumeProjection":                 atMostOne(fieldNames[corev1.VolumeProjection]()...),
		"core/v1.VolumeMount":                      atMostOne("subPath", "subPathExpr"),
		"core/v1.VolumeMount: subPath subPathExpr": relativePath,

		"core/v1.ConfigMapVolumeSource.defaultMode":   fileMode,
		"core/v1.SecretVolumeSource.defaultMode":      fileMode,
		"core/v1.ProjectedVolumeSource.defaultMode":   fileMode,
		"core/v1.DownwardAPIVolumeSource.defaultMode": fileMode,
		"core/v1.KeyToPath.mode":                      fileMode,
		"core/v1.KeyToPath.path":                      relativePath,
		"core/v1.DownwardAPIVolumeFile":               exactlyOne("fieldRef", "resourceFieldRef"),
		"core/v1.DownwardAPIVolumeFile.path":          relativePath,
		"core/v1.DownwardAPIVolumeFile.fieldRef":      podField("metadata.labels", "metadata.annotations"),
		"core/v1.EmptyDirVolumeSource.sizeLimit":      notNegative,
		"core/v1.HostPathVolumeSource.path":           noBacksteps,
		"core/v1.NFSVolumeSource.path":                absolutePath,

		"core/v1.ServiceAccountTokenProjection.expirationSeconds": between(600, 1<<32),

		"core/v1.PersistentVolumeClaimSpec.resources":        func(n *node) { storageSize(n.at("requests")) },
		"core/v1.PersistentVolumeClaimSpec.storageClassName": unlessEmpty(dnsName),
		"core/v1.PersistentVolumeSpec":                       localVolumeHasNode,
		"core/v1.PersistentVolumeSpec.capacity":              storageSize,
		"core/v1.PersistentVolumeSpec.storageClassName":      dnsName,
		"core/v1.PersistentVolumeSource": persistentVolumeSource(
			fieldNames[corev1.PersistentVolumeSource]()),

		"storage/v1.StorageClass.provisioner": func(n *node) {
			qualifiedName(n.parent.child(n.step, strings.ToLower(n.text())))
		},
	}
}

func fieldNames[T corev1.VolumeSource | corev1.VolumeProjection | corev1.PersistentVolumeSource]() []string {
	var names []string
	for declared := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

func storageSize(n *node) {
	n.require("storage")
	positive(n.at("storage"))
}

func localVolumeHasNode(n *node) {
	if n.has("local") {
		n.require("nodeAffinity")
	}
}

func persistentVolumeSource(sources []string) rule {
	return all(atMostOne(sources...), func(n *node) {
		if !slices.ContainsFunc(sources, func(key string) bool { return n.has(key) }) {
			n.report(Missing, "must have a source, such as csi, nfs or local.")
		}
	})
}
