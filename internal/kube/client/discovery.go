package client

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/dynamic"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Discovery asks only about the groups in use. client-go's own asks about all, and fails on any broken aggregated API.

// resourceFor returns nil if the cluster does not serve the kind.
func (c *Client) resourceFor(
	ctx context.Context, apiVersion string, id manifest.ID,
) (dynamic.ResourceInterface, error) {
	versions, err := c.versionsOf(ctx, apiVersion, id.Group)
	if err != nil {
		return nil, err
	}
	for _, version := range versions {
		groupVersion := schema.GroupVersion{Group: id.Group, Version: version}
		resources, err := c.discover(ctx, groupVersion)
		if err != nil {
			return nil, err
		}
		for _, resource := range resources {
			if resource.Kind != id.Kind || strings.Contains(resource.Name, "/") {
				continue
			}
			if !resource.Namespaced {
				id.Namespace = ""
			}
			return c.dynamic.Resource(groupVersion.WithResource(resource.Name)).Namespace(id.Namespace), nil
		}
	}
	return nil, nil
}

// Serves reports whether the cluster serves an object's kind in its version.
func (c *Client) Serves(ctx context.Context, object manifest.Object) (bool, error) {
	resource, err := c.resourceFor(ctx, object.APIVersion(), object.ID())
	return resource != nil, err
}

func (c *Client) versionsOf(ctx context.Context, apiVersion, group string) ([]string, error) {
	if apiVersion != "" {
		return []string{path.Base(apiVersion)}, nil
	}
	if group == "" {
		return []string{"v1"}, nil
	}
	served, err := getJSON[metav1.APIGroup](ctx, c, "/apis/"+group)
	var versions []string
	for _, version := range served.Versions {
		versions = append(versions, version.Version)
	}
	return versions, err
}

func pathOf(groupVersion schema.GroupVersion) string {
	if groupVersion.Group == "" {
		return "/api/" + groupVersion.Version
	}
	return "/apis/" + groupVersion.String()
}

// groupVersions returns all that the cluster serves, the preferred version of each group first.
func (c *Client) groupVersions(ctx context.Context) ([]schema.GroupVersion, error) {
	groups, err := getJSON[metav1.APIGroupList](ctx, c, "/apis")
	served := []schema.GroupVersion{{Version: "v1"}}
	for _, group := range groups.Groups {
		for _, one := range group.Versions {
			served = append(served, schema.GroupVersion{Group: group.Name, Version: one.Version})
		}
	}
	return served, err
}

func (c *Client) discover(ctx context.Context, groupVersion schema.GroupVersion) ([]metav1.APIResource, error) {
	at := pathOf(groupVersion)
	c.discovering.Lock()
	defer c.discovering.Unlock()
	if _, known := c.resources[at]; !known {
		list, err := getJSON[metav1.APIResourceList](ctx, c, at)
		if err != nil {
			return nil, err
		}
		c.resources[at] = list.APIResources
	}
	return c.resources[at], nil
}

// Capabilities returns the cluster's version, and what it serves in the two forms that a chart can ask about.
func (c *Client) Capabilities(ctx context.Context) (string, []string, error) {
	info, err := getJSON[version.Info](ctx, c, "/version")
	served, groupsErr := c.groupVersions(ctx)
	var apis []string
	for _, groupVersion := range served {
		resources, _ := c.discover(ctx, groupVersion) // Helm too goes on without a broken aggregated API.
		apis = append(apis, groupVersion.String())
		for _, resource := range resources {
			apis = append(apis, groupVersion.String()+"/"+resource.Kind)
		}
	}
	return info.GitVersion, apis, cmp.Or(err, groupsErr)
}

// getJSON returns the zero value for a path that does not exist.
func getJSON[T metav1.APIGroup | metav1.APIGroupList | metav1.APIResourceList | version.Info](
	ctx context.Context, c *Client, at string,
) (value T, err error) {
	// The path comes from a manifest's apiVersion, which must not steer the request elsewhere.
	if path.Clean(at) != at {
		return value, nil
	}
	body, err := c.rest.Get().AbsPath(at).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return value, nil
	}
	if err == nil {
		err = json.Unmarshal(body, &value)
	}
	if err != nil {
		return value, c.explain(err, "read "+at)
	}
	return value, nil
}

// lacksRights tells RBAC's refusal from an admission policy's, which has the same status.
func lacksRights(err error) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot patch resource ")
}
