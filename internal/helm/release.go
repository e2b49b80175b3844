// Package helm describes Helm releases whoever deployed them, writes the
// HelmReleases that adopt them, and reads those back for the proof.
package helm

import (
	"path"
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Release is a Helm release as its old deployer defined it.
type Release struct {
	finding.Position
	Name, Namespace string
	Chart           Chart
	// Layers are merged in order, and the later wins.
	Layers     []Layer
	MaxHistory *int
	Timeout    string
	// NoHistory is set when the chart was only rendered, so that Flux's first install takes over running objects.
	NoHistory bool
	// Ignore holds rules for drift detection.
	Ignore                                              value.List
	CreateNamespace, SkipCRDs, Suspend, DriftCorrection bool
}

// Chart is in a Helm repository, or else in Git.
type Chart struct {
	// Name is the chart's folder, if it is in Git.
	Name, Version string
	Repository    *Repository
	// Tree holds a chart in Git. Remote is set unless that is the branch which is being migrated.
	Tree   *filetree.Tree
	Remote *layout.Remote
}

// FollowsCommits reports whether the chart is on a branch.
func (c Chart) FollowsCommits() bool {
	return c.Repository == nil && (c.Remote == nil || c.Remote.Ref.Branch != "")
}

// Repository is a Helm repository or an OCI registry.
type Repository struct {
	URL string
	// Secret holds the credentials, and CA is a certificate in PEM.
	Secret, CA                 string
	PassCredentials, PlainHTTP bool
}

// IsOCI reports whether it is a registry.
func (r Repository) IsOCI() bool { return strings.HasPrefix(r.URL, "oci://") }

// Layer is one set of values: inline, from a File, or from a Secret in the cluster.
type Layer struct {
	// Values is nil for a Secret. Text is how inline values were written, if that is known.
	Values value.Map
	Text   string
	// File is in the migrated branch or, with InRemote set, beside a chart elsewhere.
	File     string
	InRemote bool
	Secret   *SecretKey
}

// SecretKey is where in the cluster a layer is.
type SecretKey struct {
	Name, Key string
	Optional  bool
}

// Owns reports whether a file belongs to the chart in dir. A chart at the root has only its usual files.
func Owns(dir, name string) bool {
	if dir != "." {
		return filetree.Within(name, dir)
	}
	top, _, _ := strings.Cut(name, "/")
	isValues, _ := path.Match("values*", name) // The pattern is well formed.
	return isValues || strings.HasPrefix(name, "Chart.") || top == "templates" || top == "charts" || top == "crds"
}

var exactVersion = regexp.MustCompile(`^v?\d+\.\d+\.\d+(?:[-+]\S*)?$`)

// IsPinned reports whether a chart's version is one version, and not a range.
func IsPinned(version string) bool { return exactVersion.MatchString(version) }
