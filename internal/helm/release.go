// Package helm describes Helm releases whoever deployed them, writes the
// HelmReleases that adopt them, and reads those back for the proof.
package helm

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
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
	// Kubernetes and APIs are what the origin told the chart in place of the cluster's own, if anything.
	Kubernetes string
	APIs       []string
	// SkipSchema turns off the check of the values against the chart's values.schema.json.
	SkipSchema bool
	// FollowsCommits has Flux append each commit to the chart's version, and so upgrade for each.
	FollowsCommits bool
	// Rehearsal is set once a chart in Git has been rendered.
	Rehearsal *Rehearsal
}

// Values merges the layers. Those in Secrets count only once they are filled in.
func (r Release) Values() value.Map {
	merged := value.Map{}
	for _, layer := range r.Layers {
		merged = loader.MergeMaps(merged, layer.Values)
	}
	return merged
}

// AsHelmReads is Values with each number as a float, unless --set gave it.
// A template prints a float of a million as 1e+06.
func (r Release) AsHelmReads() value.Map {
	merged := value.Map{}
	for _, layer := range r.Layers {
		values := layer.Values
		if text, err := json.Marshal(values); err == nil && !layer.FromSet {
			values = nil
			_ = json.Unmarshal(text, &values) // What was encoded decodes.
		}
		merged = loader.MergeMaps(merged, values)
	}
	return merged
}

// Locate returns the template of a rendered object, or where the release is defined if the chart is in another project.
func (r Release) Locate(rendered manifest.Object) finding.Position {
	if r.Chart.Remote != nil {
		return r.Position
	}
	return rendered.Position
}

// HasValuesFiles reports whether source-controller packs values into the chart.
// It then appends a number to the version.
func (r Release) HasValuesFiles() bool {
	return slices.ContainsFunc(r.Layers, func(layer Layer) bool { return layer.InRemote })
}

// VersionSuffix has the form of what Flux appends to the chart's version, if anything.
func (r Release) VersionSuffix() string {
	switch {
	case r.FollowsCommits:
		return "0a1b2c3d4e5f"
	case r.HasValuesFiles():
		return "1"
	default:
		return ""
	}
}

// Chart is in a Helm repository, or else in Git.
type Chart struct {
	// Name is the chart's folder, if it is in Git.
	Name, Version string
	Repository    *Repository
	// Tree holds a chart in Git, if that is read. Remote is set unless that is the branch which is being migrated.
	Tree   *filetree.Tree
	Remote *layout.Remote
	// Comments are for the HelmRelease and the HelmRepository, by the paths that they have there.
	Comments []yamledit.Comment
}

// IsOnBranch reports whether commits can change the chart.
func (c Chart) IsOnBranch() bool {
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
	// Comments are those of inline values that were not written as text.
	Comments []yamledit.Comment
	// File is in the migrated branch or, with InRemote set, beside a chart elsewhere.
	File     string
	InRemote bool
	// FromSet marks what --set gave.
	FromSet bool
	Secret  *SecretKey
}

// SecretKey is where in the cluster a layer is.
type SecretKey struct {
	Name, Key string
	Optional  bool
}

var exactVersion = regexp.MustCompile(`^v?\d+\.\d+\.\d+(?:[-+]\S*)?$`)

// IsPinned reports whether a chart's version is one version, and not a range.
func IsPinned(version string) bool { return exactVersion.MatchString(version) }
