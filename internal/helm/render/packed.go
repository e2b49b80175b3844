package render

import (
	"cmp"
	"fmt"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	"k8s.io/apimachinery/pkg/runtime"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Packed returns a chart in Git as source-controller packs it, but without the dependencies that it would download.
// defaults, unless nil, take the place of the chart's own values.
func Packed(tree *filetree.Tree, dir string, defaults value.Map) Chart {
	return Chart{tree: tree, dir: dir, load: func() (*chartv2.Chart, error) {
		chart, err := loadWithDependencies(tree, []string{dir}, true)
		if err == nil && defaults != nil {
			chart.Values = runtime.DeepCopyJSON(defaults)
			chart.Raw = append(chart.Raw, &common.File{Name: "values.yaml", Data: []byte(value.JSON(defaults))})
		}
		return chart, err
	}}
}

// Downloads returns, for each dependency that Flux would download, a text that stands for its version and its values.
func (c Chart) Downloads(values value.Map) map[string]string {
	written, err := loadFolder(c.tree, c.dir)
	packed, packErr := c.load()
	if err != nil || packErr != nil {
		return nil // Rendering reports that.
	}
	given := map[string]string{}
	for _, dependency := range lists.Filter(missing(written), isRemote) {
		name := cmp.Or(dependency.Alias, dependency.Name)
		given[name] = fmt.Sprint(dependency.Repository, dependency.Name, dependency.Version, dependency.Condition,
			lockedVersion(written, dependency.Name))
		for key := range strings.SplitSeq(name+",global,tags,"+dependency.Condition, ",") {
			steps := strings.Split(strings.TrimSpace(key), ".")
			given[name] += value.JSON(value.List{value.Get(packed.Values, steps...), value.Get(values, steps...)})
		}
	}
	return given
}

func lockedVersion(chart *chartv2.Chart, name string) string {
	for _, locked := range cmp.Or(chart.Lock, &chartv2.Lock{}).Dependencies {
		if locked != nil && locked.Name == name {
			return locked.Version
		}
	}
	return ""
}

func isRemote(dependency *chartv2.Dependency) bool {
	return dependency.Repository != "" && !strings.HasPrefix(dependency.Repository, "file://")
}
