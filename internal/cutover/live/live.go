// Package live asks a cluster how it compares with what Flux builds for it. It changes nothing there.
package live

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Request says what to compare a cluster with.
type Request struct {
	// Built comes from Commit or, if it IsPlanned, from a migration of that.
	Built     build.Cluster
	Commit    string
	IsPlanned bool
	// CommitOf returns the commit that was read of another source, or "".
	CommitOf func(source manifest.Object) string
	Options
}

// Options are the user's choices.
type Options struct {
	// Only, if set, names the apps to look at. OnlyMigrated leaves out those that no migration has marked.
	Only         []string
	OnlyMigrated bool
	// AcceptedLosses are the live values that the user gives up.
	AcceptedLosses fields.Selectors
	// Applications is a file with Argo CD's. Without one, the cluster is asked for them.
	Applications string
}

// Cluster is what a cluster has said.
type Cluster struct {
	Root     Kustomization
	Apps     []Kustomization
	Objects  []*Object
	Releases []Release
	// Beside are an app's objects that Git does not list: those of its charts, and those that have left it.
	Beside      map[*build.Kustomization][]fields.Transfer
	Leftovers   []Leftover
	Inventories []Inventory
	// IsPartial is set when some app was not compared.
	IsPartial bool
	// WasHandedOver is set when the old deployer has no share left in what Flux has adopted.
	WasHandedOver bool

	// Obstacles keep a cutover from going on. The other Findings only inform.
	Obstacles []Obstacle
	Findings  finding.List
	// Overwritten tells of the live values that Flux's next reconcile loses.
	// Refusals are the accepted losses that a hand-over cannot bring about.
	Overwritten, Refusals finding.List
	Losses                []outcome.Loss
	Restarts              []outcome.Restart
	// MissingTokens are the Secrets that Flux lacks for other projects.
	MissingTokens []manifest.ID
}

// Obstacle is a reason why Flux has not taken an environment over in full.
type Obstacle struct {
	Kind ObstacleKind
	finding.Finding
}

// ObstacleKind tells whether waiting may help.
type ObstacleKind int

// The kinds of obstacle.
const (
	// Unadopted is an object or a release that Flux has yet to take over.
	Unadopted ObstacleKind = iota
	// Missing is an object that Flux has yet to create.
	Missing
	// NotReady is a Kustomization or a HelmRelease that has failed, or is not there.
	NotReady
	// Rejected is an object that the server refuses.
	Rejected
	// ArgoActive is an Application that may still sync or delete what Flux has adopted.
	ArgoActive
)

// inspection is the reading of one cluster.
type inspection struct {
	Request
	*Cluster
	client             *kubeclient.Client
	secrets            *secret.Cluster
	liveKustomizations map[manifest.ID]manifest.Object
}

// Read asks a cluster.
func Read(ctx context.Context, client *kubeclient.Client, request Request) (_ *Cluster, err error) {
	in := inspection{
		Request: request, Cluster: &Cluster{Beside: map[*build.Kustomization][]fields.Transfer{}},
		client: client, secrets: secret.NewCluster(), liveKustomizations: map[manifest.ID]manifest.Object{},
	}
	// Flux is asked first: once it is ready, the objects are as it left them.
	for _, ks := range in.Built.All() {
		if _, err := in.liveKustomization(ctx, ks.ID()); err != nil {
			return nil, err
		}
	}
	if in.Objects, in.Findings, err = Compare(ctx, client, in.apps(), in.IsPlanned, in.secrets); err != nil {
		return nil, err
	}
	in.IsPartial = len(in.Findings) > 0
	in.Root = in.checkKustomization(ctx, in.Built.Root)
	for _, ks := range in.Built.Apps {
		in.Apps = append(in.Apps, in.checkKustomization(ctx, ks))
	}
	in.WasHandedOver = !in.IsPlanned && !slices.ContainsFunc(in.Objects, func(o *Object) bool {
		return o.Owner.Merges() && !o.Owner.Spec.Suspend && !o.IsHandedOver()
	})
	for _, o := range in.Objects {
		if !o.Owner.Spec.Suspend {
			in.reportState(o)
		}
		in.reportLiveOnly(o)
	}
	in.reportFaults()
	in.reportUnadopted()
	for _, ask := range []func(context.Context) error{
		in.findLeftovers, in.findReleases, in.findActiveApplications, in.checkErasable, in.findMissingTokens,
	} {
		if err := ask(ctx); err != nil {
			return nil, err
		}
	}
	return in.Cluster, nil
}

func (in inspection) obstruct(kind ObstacleKind, found finding.Finding) {
	in.Obstacles = append(in.Obstacles, Obstacle{kind, found})
}

// AppsOf returns the Kustomizations whose objects are compared: the migrated ones, or all apps if none is.
func AppsOf(built build.Cluster) build.List {
	migrated := lists.Filter(built.Apps, func(ks *build.Kustomization) bool { return ks.AdoptedFrom() != "" })
	if len(migrated) > 0 {
		return migrated
	}
	return built.Apps
}

// Chooses reports whether the options take in a Kustomization.
func (o Options) Chooses(ks *build.Kustomization) bool {
	isNamed := len(o.Only) == 0 || slices.Contains(o.Only, ks.Name())
	return isNamed && (ks.AdoptedFrom() != "" || !o.OnlyMigrated)
}

func (in inspection) apps() build.List { return lists.Filter(AppsOf(in.Built), in.Chooses) }

// IsEmpty reports whether the cluster is known to have none of the environment's objects and releases.
func (c *Cluster) IsEmpty() bool {
	return !c.IsPartial && !slices.ContainsFunc(c.Objects, func(o *Object) bool { return o.Live.Exists() }) &&
		!slices.ContainsFunc(c.Releases, func(r Release) bool { return r.Found })
}

// IsUndisturbed reports whether everything was compared, and adoption deletes and restarts none of it.
func (c *Cluster) IsUndisturbed() bool {
	isKnown := func(o *Object) bool { return o.isCompared() || o.Owner.Spec.Suspend }
	isSpared := func(r Release) bool { return r.Adopted || r.Compared && len(r.Deletes) == 0 }
	return !c.IsPartial && !c.IsEmpty() && len(c.Restarts) == 0 &&
		lists.Every(c.Objects, isKnown) && lists.Every(c.Releases, isSpared)
}
