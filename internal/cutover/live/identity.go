package live

import (
	"context"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Candidate is an environment that a cluster may belong to.
type Candidate struct {
	Name string
	// Root reads one of Dirs. HasFlux is set when Git says that Flux is installed.
	Root    manifest.ID
	Dirs    []string
	HasFlux bool
	Objects func() []manifest.Object
}

// CandidateOf describes a cluster of Git's, or of a migration's.
func CandidateOf(c fluxrepo.Cluster) Candidate {
	return Candidate{
		Name: c.Name, Root: c.Root.Kustomization.ID(), Dirs: []string{c.Dir, c.Root.Dir}, HasFlux: c.Root.Exists(),
		Objects: func() []manifest.Object {
			return c.Build().Apps.Objects()
		},
	}
}

// Identity is what a cluster shows of itself.
type Identity struct {
	// Fits are the environments that it may be.
	Fits []string
	// Why completes "since", where that rules some out.
	// IsGuess is set when a cluster that lags behind Git would look alike.
	Why     string
	IsGuess bool
}

// Identify goes by the cluster's Flux, then by its objects, then by the name of its context,
// and last by its images and replicas.
func Identify(ctx context.Context, client *kubeclient.Client, candidates []Candidate) (Identity, error) {
	left, why, err := byRoot(ctx, client, candidates)
	if err != nil || len(left) <= 1 {
		return Identity{Fits: namesOf(left), Why: why}, err
	}
	survey := surveyOf(ctx, client, left)
	// Values come first, since a cluster that lags behind Git may have another environment's set of objects.
	isOwn := func(t trait) bool { return !t.isPromoted() }
	isOwnValue := func(t trait) bool { return isOwn(t) && survey.everywhere.Has(t.id) }
	for _, counts := range []func(trait) bool{isOwnValue, isOwn} {
		if fits := survey.bestFits(counts); len(fits) < len(left) {
			return Identity{Fits: fits, Why: "it has the objects and values of " + words.List(fits)}, ctx.Err()
		}
	}
	isNotNamed := func(name string) bool {
		return !strings.Contains("-"+naming.Label(client.Context)+"-", "-"+name+"-")
	}
	if named := slices.DeleteFunc(namesOf(left), isNotNamed); len(named) > 0 {
		return Identity{Fits: named, Why: "it is named after " + words.List(named)}, ctx.Err()
	}
	fits := survey.bestFits(func(trait) bool { return true })
	return Identity{Fits: fits, Why: "it has the images and replicas of " + words.List(fits), IsGuess: true}, ctx.Err()
}

// Check blocks unless the cluster may be taken for an environment's. Where it is only a guess, the user's word counts.
func (i Identity) Check(client *kubeclient.Client, environment string) finding.List {
	fits := slices.Contains(i.Fits, environment)
	var found finding.Finding
	switch {
	case !fits && (!i.IsGuess || client.IsDefault):
		found = finding.WrongCluster.At(finding.Position{},
			"The cluster of the context %s is not taken for that of %s, since %s.", client.Context, environment, i.Why)
	case len(i.Fits) > 1 && client.IsDefault && client.HasSiblings:
		found = finding.WrongCluster.At(finding.Position{},
			"Nothing in the cluster of the context %s shows which of %s it is.", client.Context, words.List(i.Fits))
	default:
		return nil
	}
	if client.IsDefault && i.IsGuess {
		found = found.WithFix("name the cluster of %s with --context", environment)
	}
	return finding.List{found}
}

func namesOf(candidates []Candidate) []string {
	return lists.Map(candidates, func(c Candidate) string { return c.Name })
}

// byRoot returns the candidates whose folder the cluster's Flux reads.
// If there is none, it rules out those whose Flux reads another.
func byRoot(
	ctx context.Context, client *kubeclient.Client, candidates []Candidate,
) (left []Candidate, why string, err error) {
	var matching []Candidate
	roots := map[manifest.ID]manifest.Object{{}: {}}
	for _, c := range candidates {
		if _, isAsked := roots[c.Root]; !isAsked {
			if roots[c.Root], err = client.Get(ctx, "", c.Root); err != nil {
				return nil, "", err
			}
		}
		live := roots[c.Root]
		dir := build.Dir(live.Text("spec", "path"))
		if live.Exists() {
			why = "its Flux reads " + dir
		}
		switch {
		case live.Exists() && slices.Contains(c.Dirs, dir):
			matching = append(matching, c)
		case !live.Exists() || !c.HasFlux:
			left = append(left, c)
		}
	}
	if len(matching) > 0 {
		return matching, why, nil
	}
	return left, why, nil
}
