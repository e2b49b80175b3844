package kube

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// DataKinds are the kinds whose deletion takes data along. HelmChart is k3s' release.
func DataKinds() []string {
	return []string{
		"Namespace", "PersistentVolumeClaim", "PersistentVolume", "CustomResourceDefinition",
		"HelmRelease", "HelmChart",
	}
}

// HoldsData reports whether an object is of one of the DataKinds.
func HoldsData(object manifest.Object) bool { return slices.Contains(DataKinds(), object.ID().Kind) }
