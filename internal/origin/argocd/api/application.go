package api

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The finalizer and the annotations that a migration reads or writes.
const (
	ResourcesFinalizer = "resources-finalizer.argocd.argoproj.io"
	SkipReconcile      = "argocd.argoproj.io/skip-reconcile"
	// StoppedPolicy keeps the syncPolicy.automated that a runbook took out, so that a later run does not take
	// the Application for one that is synced by hand.
	StoppedPolicy = "agent2flux/automated"
)

// InCluster names the cluster that Argo CD runs in.
const InCluster = "in-cluster"

// Application is an Application. An ApplicationSet reads as one that has only metadata.
type Application struct {
	manifest.Object
	Body
}

// Body is an Application's fields.
type Body struct {
	Metadata struct {
		Finalizers      []string
		OwnerReferences []struct{ Kind, Name string }
		// DeletionTimestamp is set while it is being deleted.
		DeletionTimestamp string
	}
	Spec   Spec
	Status Status
}

// Spec is an Application's. Its sources are read by ReadSource, once the overrides of their folders are known.
type Spec struct {
	Project           string
	Destination       struct{ Server, Name, Namespace string }
	Source            value.Map
	Sources           []value.Map
	SourceHydrator    value.Value
	SyncPolicy        SyncPolicy
	IgnoreDifferences []IgnoreRule
}

// SyncPolicy is an Application's. Automated is kept as written, for the runbook to put back.
type SyncPolicy struct {
	Automated, ManagedNamespaceMetadata value.Map
	SyncOptions                         []string
	Unknown                             Unknown `key:",remain"`
}

// Automated is a syncPolicy.automated.
type Automated struct {
	Prune, SelfHeal bool
	Enabled         *bool
}

// IgnoreRule is an item of ignoreDifferences.
type IgnoreRule struct {
	Group, Kind, Name, Namespace string
	JSONPointers                 value.List `key:"jsonPointers"`
	Unknown                      Unknown    `key:",remain"`
}

// Status is what the cluster says of an Application. Resources is nil if it lists none.
type Status struct {
	Resources                       []Resource
	SourceType, ControllerNamespace string
	SourceTypes                     []string
}

// Resource is an object that the cluster lists for an Application.
type Resource struct {
	Group, Kind, Namespace, Name string
	Hook, RequiresPruning        bool
}

// keptAsWritten has the types of what a Body keeps as plain maps.
type keptAsWritten struct {
	Spec struct {
		SyncPolicy struct {
			Automated                Automated
			ManagedNamespaceMetadata struct{ Labels, Annotations map[string]string }
		}
	}
}

// Read reads an object. With an error, the result still has the fields that could be read.
func Read(object manifest.Object) (Application, error) {
	body, err := Decode[Body](object.Fields)
	if err == nil {
		_, err = Decode[keptAsWritten](object.Fields)
	}
	return Application{object, body}, err
}

// Name is the Application's.
func (a Application) Name() string { return a.ID().Name }

// IsSet reports whether it is an ApplicationSet.
func (a Application) IsSet() bool { return kube.IsArgoSet(a.Object) }

// Namespace is the one that its objects get, unless they name their own.
func (a Application) Namespace() string { return cmp.Or(a.Spec.Destination.Namespace, "default") }

// Cluster names the one that it deploys to.
func (a Application) Cluster() string {
	server, err := url.Parse(a.Spec.Destination.Server)
	switch {
	case a.Spec.Destination.Name != "" || err != nil:
		return a.Spec.Destination.Name
	case server.Hostname() == "kubernetes.default.svc":
		return InCluster
	default:
		// A proxy such as Rancher tells its clusters apart by the path.
		return server.Host + strings.TrimSuffix(server.Path, "/")
	}
}

// Listed identifies the objects that the cluster says it deploys from its sources, apart from hooks.
func (a Application) Listed() []manifest.ID { return a.listed(false) }

// AwaitingPruning identifies the objects that have left its sources, and still run.
func (a Application) AwaitingPruning() []manifest.ID { return a.listed(true) }

func (a Application) listed(awaitingPruning bool) []manifest.ID {
	var ids []manifest.ID
	for _, r := range a.Status.Resources {
		if !r.Hook && r.RequiresPruning == awaitingPruning {
			ids = append(ids, fluxapi.ID(r.Group, r.Kind, r.Namespace, r.Name))
		}
	}
	return ids
}

// WrittenAutomation returns its syncPolicy.automated from before a runbook stopped it, or nil.
func (a Application) WrittenAutomation() value.Map {
	if written := a.Spec.SyncPolicy.Automated; written != nil {
		return written
	}
	kept, _ := yamledit.DecodeJSON([]byte(a.Annotation(StoppedPolicy))) // What does not decode is not ours.
	return value.At[value.Map](kept)
}

// Automation returns how it synced before a runbook stopped it, and whether it did so by itself.
func (a Application) Automation() (_ Automated, isOn bool) {
	automated, isOn := readAutomation(a.WrittenAutomation())
	isSkipped, _ := strconv.ParseBool(a.Annotation(SkipReconcile)) // Anything else skips nothing.
	return automated, isOn && !isSkipped
}

func readAutomation(written value.Map) (_ Automated, isOn bool) {
	automated, _ := Decode[Automated](written) // Read has told of a fault.
	return automated, written != nil && (automated.Enabled == nil || *automated.Enabled)
}

// Danger says what it can still do to its objects, or returns "".
func (a Application) Danger() string {
	isCascading := func(finalizer string) bool { return strings.HasPrefix(finalizer, ResourcesFinalizer) }
	switch _, isOn := readAutomation(a.Spec.SyncPolicy.Automated); {
	case isOn:
		return "still syncs automatically"
	case slices.ContainsFunc(a.Metadata.Finalizers, isCascading):
		return "still has the finalizer that deletes its objects along with it"
	default:
		return ""
	}
}

// IsDeployer reports whether an object is an Application or an ApplicationSet.
func IsDeployer(id manifest.ID) bool {
	return id.Group == kube.ArgoGroup && (id.Kind == "Application" || id.Kind == "ApplicationSet")
}

// IsArgosOwn is IsDeployer, with AppProjects too.
func IsArgosOwn(id manifest.ID) bool {
	return IsDeployer(id) || id.Group == kube.ArgoGroup && id.Kind == "AppProject"
}
