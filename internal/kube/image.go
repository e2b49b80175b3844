package kube

import (
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Image is a container image's reference, in parts.
type Image struct{ Name, Tag, Digest string }

// ParseImage splits NAME[:TAG][@DIGEST]. The name may have a port.
func ParseImage(reference string) Image {
	var i Image
	i.Name, i.Digest, _ = strings.Cut(reference, "@")
	if colon := strings.LastIndexByte(i.Name, ':'); colon > strings.LastIndexByte(i.Name, '/') {
		i.Name, i.Tag = i.Name[:colon], i.Name[colon+1:]
	}
	return i
}

// Override returns the item of a kustomization's images that puts this image in the place of the one called name.
func (i Image) Override(name string) value.Map {
	item := value.Map{"name": name}
	for key, val := range map[string]string{"newName": i.Name, "newTag": i.Tag, "digest": i.Digest} {
		if val != "" && val != name {
			item[key] = val
		}
	}
	return item
}
