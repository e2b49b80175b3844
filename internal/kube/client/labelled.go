package client

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Labelled returns the objects of every kind that match a label selector, with only their kinds and metadata.
// unlisted names the kinds and API groups that the server would not list.
func (c *Client) Labelled(
	ctx context.Context, selector string,
) (objects []manifest.Object, unlisted []string, err error) {
	served, err := c.groupVersions(ctx)
	if err != nil {
		return nil, nil, err
	}
	seen := sets.Set[schema.GroupResource]{}
	for _, groupVersion := range served {
		resources, err := c.discover(ctx, groupVersion)
		if err != nil {
			unlisted = append(unlisted, groupVersion.String())
		}
		for _, resource := range resources {
			name := groupVersion.WithResource(resource.Name).GroupResource()
			if seen.Has(name) || !canHaveBeenApplied(resource) {
				continue
			}
			seen.Insert(name)
			found, err := c.listMetadata(ctx, groupVersion, resource, selector)
			if err != nil {
				unlisted = append(unlisted, name.String())
			}
			objects = append(objects, found...)
		}
	}
	return objects, unlisted, ctx.Err()
}

// canHaveBeenApplied leaves out Events too, which are slow to list and which nobody keeps in Git.
func canHaveBeenApplied(resource metav1.APIResource) bool {
	return slices.Contains(resource.Verbs, "list") && slices.Contains(resource.Verbs, "patch") &&
		resource.Kind != "Event"
}

func (c *Client) listMetadata(
	ctx context.Context, groupVersion schema.GroupVersion, resource metav1.APIResource, selector string,
) ([]manifest.Object, error) {
	const onlyMetadata = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
	body, err := c.rest.Get().AbsPath(pathOf(groupVersion), resource.Name).
		Param("labelSelector", selector).SetHeader("Accept", onlyMetadata).DoRaw(ctx)
	var list struct{ Items []value.Map }
	if err == nil {
		err = json.Unmarshal(body, &list)
	}
	var objects []manifest.Object
	for _, item := range list.Items {
		objects = append(objects, manifest.Object{Fields: value.Map{
			"apiVersion": groupVersion.String(), "kind": resource.Kind, "metadata": item["metadata"],
		}})
	}
	return objects, err
}
