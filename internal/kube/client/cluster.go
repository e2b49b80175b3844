// Package client asks a Kubernetes cluster questions. Every request but Amend is a read or a dry run.
package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // For kubeconfigs with an auth-provider, as in kubectl.
	"k8s.io/client-go/util/retry"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Client is a connection to one cluster.
type Client struct {
	// Cluster names its context, also where the user left that to the kubeconfig.
	runbook.Cluster
	// Server is its address.
	Server string
	// IsDefault is set when the user's flags leave the cluster to the current context.
	// HasSiblings is set when the kubeconfig has other clusters too.
	IsDefault, HasSiblings bool

	rest    rest.Interface
	dynamic dynamic.Interface

	discovering sync.Mutex
	resources   map[string][]metav1.APIResource
}

// Rejection is the API server's refusal of an object, as opposed to a failure to ask.
type Rejection struct {
	// Reason is a word such as Invalid. Message may quote the object.
	Reason, Message string
}

func (r *Rejection) Error() string { return r.Message }

// IsAboutRights reports whether the server refuses the user, and not the object.
// Only the text tells that from a policy's refusal.
func (r *Rejection) IsAboutRights() bool {
	return r.Reason == "Forbidden" && r.says(" cannot create resource ", " attempting to grant RBAC permissions ")
}

// IsAboutAbsence reports whether the server misses something that the object needs, such as its kind,
// namespace or account.
func (r *Rejection) IsAboutAbsence() bool {
	return r.Reason == "NotFound" || r.Reason == "NotServed" ||
		r.Reason == "Forbidden" && r.says(" not found", " was found")
}

// IsAboutImmutability reports whether the server refuses to change a field, which a new object could have.
func (r *Rejection) IsAboutImmutability() bool {
	return r.says("field is immutable", "spec is immutable", "updates may not change fields",
		"updates to statefulset spec")
}

// IsAboutAWebhook reports whether one did not answer, which says nothing of the object.
func (r *Rejection) IsAboutAWebhook() bool { return r.says("failed calling webhook") }

func (r *Rejection) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(r.Message, phrase) })
}

// Connect loads the kubeconfig and makes sure that the cluster answers.
func Connect(ctx context.Context, options runbook.Cluster) (*Client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = options.Kubeconfig, nil
	loaded, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("cannot read the kubeconfig: %w; name one with --kubeconfig", err)
	}
	c := &Client{Cluster: options, resources: map[string][]metav1.APIResource{}}
	c.HasSiblings = len(loaded.Clusters) > 1
	c.IsDefault = options.Context == "" && (options.Kubeconfig == "" || c.HasSiblings)
	c.Context = cmp.Or(options.Context, loaded.CurrentContext)
	if c.Context == "" {
		return nil, errors.New("kubectl has no current context; name the cluster with --context or --kubeconfig")
	}
	if loaded.Contexts[c.Context] == nil {
		return nil, fmt.Errorf("the kubeconfig has no context %q; kubectl config get-contexts lists those that it has",
			c.Context)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*loaded, c.Context, &clientcmd.ConfigOverrides{},
		rules).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("the kubeconfig's context %s cannot be used: %w", c.Context, err)
	}
	config.Timeout = 30 * time.Second
	config.QPS = 100
	config.Burst = 200
	config.WarningHandler = rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(config))
	if err != nil {
		return nil, fmt.Errorf("the kubeconfig's context %s cannot be used: %w", c.Context, err)
	}
	c.rest, c.dynamic, c.Server = client, dynamic.New(client), config.Host
	_, err = c.discover(ctx, schema.GroupVersion{Version: "v1"})
	return c, err
}

// Get returns a live object, with no fields if it or its kind does not exist.
// An empty apiVersion means the preferred one.
func (c *Client) Get(ctx context.Context, apiVersion string, id manifest.ID) (manifest.Object, error) {
	resource, err := c.resourceFor(ctx, apiVersion, id)
	if resource == nil {
		return manifest.Object{}, err
	}
	live, err := resource.Get(ctx, id.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return manifest.Object{}, nil
	}
	if err != nil {
		return manifest.Object{}, c.explain(err, "get "+id.String())
	}
	return manifest.Object{Fields: live.Object}, nil
}

// List returns the objects of a kind that match a label selector, in one namespace or, if that is empty, in all.
func (c *Client) List(
	ctx context.Context, kind manifest.GroupKind, namespace, selector string,
) ([]manifest.Object, error) {
	resource, err := c.resourceFor(ctx, "", manifest.ID{GroupKind: kind, Namespace: namespace})
	if resource == nil {
		return nil, err
	}
	list, err := resource.List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, c.explain(err, "list "+kind.Kind+"s in "+cmp.Or(namespace, "all namespaces"))
	}
	objects := make([]manifest.Object, len(list.Items))
	for i, item := range list.Items {
		objects[i].Fields = item.Object
	}
	return objects, nil
}

// TryApply returns what an object would be after Flux applied desired.
func (c *Client) TryApply(ctx context.Context, desired manifest.Object) (manifest.Object, error) {
	force := true
	return c.tryPatch(ctx, desired, types.ApplyPatchType, desired.Fields,
		metav1.PatchOptions{FieldManager: kube.FluxManager, Force: &force})
}

// TryReplace returns what the server would store if a live object were replaced, or no fields if it would refuse.
func (c *Client) TryReplace(
	ctx context.Context, live manifest.Object, replacement value.Value,
) (manifest.Object, error) {
	var operations value.List
	replaceEach := func(at string, old, wanted value.Map, kept ...string) {
		keys := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(wanted))))
		for _, key := range slices.Compact(keys) {
			if !slices.Contains(kept, key) {
				// "add" also replaces, and null leaves a field unset.
				operations = append(operations, value.Map{"op": "add", "path": at + "/" + key, "value": wanted[key]})
			}
		}
	}
	replaceEach("", live.Fields, value.At[value.Map](replacement), "metadata", "status")
	// The resourceVersion stays the server's: an older one is a conflict, and a custom resource is refused without one.
	replaceEach("/metadata", value.At[value.Map](live.Fields, "metadata"), value.At[value.Map](replacement, "metadata"),
		"resourceVersion", "managedFields")
	restored, err := c.tryPatch(ctx, live, types.JSONPatchType, operations, metav1.PatchOptions{})
	if _, refused := errors.AsType[*Rejection](err); refused {
		return manifest.Object{}, nil
	}
	return restored, err
}

func (c *Client) tryPatch(
	ctx context.Context, object manifest.Object, kind types.PatchType, patch value.Value, options metav1.PatchOptions,
) (manifest.Object, error) {
	body, err := json.Marshal(patch)
	if err != nil {
		return manifest.Object{}, err
	}
	resource, err := c.resourceFor(ctx, object.APIVersion(), object.ID())
	if resource == nil {
		return manifest.Object{}, cmp.Or[error](err,
			&Rejection{"NotServed", "the cluster does not serve " + object.APIVersion()})
	}
	options.DryRun = []string{metav1.DryRunAll}
	var result *unstructured.Unstructured
	patience := wait.Backoff{Steps: 4, Duration: 100 * time.Millisecond, Factor: 3}
	// OnError's own result is nil for a request that was cancelled.
	_ = retry.OnError(patience, isBusy, func() error {
		result, err = resource.Patch(ctx, object.ID().Name, kind, body, options)
		return err
	})
	if err == nil {
		return manifest.Object{Fields: result.Object}, nil
	}
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if ok && !apierrors.IsUnauthorized(err) && !lacksRights(err) && !isBusy(err) {
		return manifest.Object{}, &Rejection{cmp.Or(string(refusal.ErrStatus.Reason), "Invalid"),
			refusal.ErrStatus.Message}
	}
	return manifest.Object{}, c.explain(err, "patch "+object.ID().String()+", even as a dry run")
}

func (c *Client) explain(err error, action string) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("cannot reach the cluster of the context %s: %w; "+
			"check the network, or name another with --kubeconfig and --context",
			c.Context, request.Err)
	}
	switch {
	case isBusy(err):
		return fmt.Errorf("the cluster of the context %s is too busy to %s; try again later", c.Context, action)
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("the cluster of the context %s does not accept your credentials; log in again", c.Context)
	case apierrors.IsForbidden(err):
		return fmt.Errorf("in the context %s you may not %s. This needs get and patch on the deployed objects, "+
			"get on Flux's Kustomizations, and list on ConfigMaps and, for Helm releases, on Secrets",
			c.Context, action)
	default:
		return fmt.Errorf("the cluster of the context %s could not %s: %w", c.Context, action, err)
	}
}

// isBusy reports whether the server, or a proxy before it, has not got round to a request.
func isBusy(err error) bool {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return false
	}
	// etcd's delays come as a 500, and so do some faults of an object.
	message := refusal.ErrStatus.Message
	return strings.Contains(message, "etcdserver: leader changed") ||
		strings.Contains(message, "etcdserver: request timed out") ||
		slices.Contains([]int32{
			http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
		}, refusal.ErrStatus.Code)
}
