package render

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Stored is one revision of a release, as Helm keeps it in a Secret.
type Stored struct {
	Revision           int
	ChartName, Version string
	// Values are the ones that were given.
	Values value.Map
	// Chart lacks its subcharts, which Helm does not store.
	Chart        Chart
	HasSubcharts bool
	// Output has the hooks that an upgrade would run.
	Output
}

var errUnreadable = errors.New("it is no Helm release")

// ReadStored decodes a release's Secret.
func ReadStored(secret manifest.Object) (Stored, error) {
	text, err := unpack(secret.Text("data", "release"))
	var release releasev1.Release
	if err != nil || json.Unmarshal(text, &release) != nil || release.Chart == nil || release.Chart.Metadata == nil {
		return Stored{}, errUnreadable
	}
	stored := Stored{
		Revision: release.Version, ChartName: release.Chart.Name(), Version: release.Chart.Metadata.Version,
		Values:       release.Config,
		HasSubcharts: len(release.Chart.Metadata.Dependencies) > 0,
		Chart: Chart{load: func() (*chartv2.Chart, error) {
			var again releasev1.Release
			err := json.Unmarshal(text, &again)
			again.Chart.Metadata.Dependencies = nil
			return again.Chart, err
		}},
	}
	parts := releaseutil.SplitManifests(release.Manifest)
	names := slices.Collect(maps.Keys(parts))
	sort.Sort(releaseutil.BySplitManifestsOrder(names))
	for _, name := range names {
		objects, _, err := stored.Chart.parse(sourceOf(parts[name]), parts[name])
		if err != nil {
			return Stored{}, errUnreadable
		}
		stored.Objects = append(stored.Objects, objects...)
	}
	stored.Hooks, err = stored.Chart.hooksFor(release.Hooks, release.Version+1)
	stored.Objects = placed(stored.Objects, release.Namespace)
	stored.Hooks = placed(stored.Hooks, release.Namespace)
	stored.HasSubcharts = stored.HasSubcharts ||
		slices.ContainsFunc(slices.Concat(stored.Objects, stored.Hooks), IsFromSubchart)
	return stored, err
}

// IsFromSubchart reports that of an object of a Stored release.
func IsFromSubchart(object manifest.Object) bool {
	_, inChart, _ := strings.Cut(object.File, "/")
	return strings.HasPrefix(inChart, "charts/")
}

var sourceComment = regexp.MustCompile(`(?m)^# Source: (\S+)`)

func sourceOf(document string) string {
	if match := sourceComment.FindStringSubmatch(document); match != nil {
		return match[1]
	}
	return ""
}

// unpack undoes the Secret's base64, then Helm's own, and its gzip.
func unpack(data string) ([]byte, error) {
	decoded := base64.NewDecoder(base64.StdEncoding, base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	unzipped, err := gzip.NewReader(decoded)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	_, err = text.ReadFrom(io.LimitReader(unzipped, filetree.MaxFileSize))
	return text.Bytes(), err
}

// Mentions reports whether any template, file or default value has a word,
// so that what is costly to find out is asked only then.
func (c Chart) Mentions(word string) bool {
	return c.hasPart(func(chart *chartv2.Chart) bool {
		return strings.Contains(fmt.Sprint(chart.Values), word) ||
			slices.ContainsFunc(slices.Concat(chart.Templates, chart.Files),
				func(file *common.File) bool { return bytes.Contains(file.Data, []byte(word)) })
	})
}
