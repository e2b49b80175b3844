package kube

import (
	"path"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// ChartOwns reports whether a file belongs to the chart in dir. A chart at the root has only its usual files.
func ChartOwns(dir, name string) bool {
	if dir != "." {
		return filetree.Within(name, dir)
	}
	top, _, _ := strings.Cut(name, "/")
	isValues, _ := path.Match("values*", name) // The pattern is well formed.
	return isValues || strings.HasPrefix(name, "Chart.") || top == "templates" || top == "charts" || top == "crds"
}

// ChartOf returns the Chart.yaml of the outermost chart that a file belongs to, or "".
func ChartOf(tree *filetree.Tree, name string) string {
	outermost := ""
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		if chart := path.Join(dir, "Chart.yaml"); tree.IsFile(chart) && ChartOwns(dir, name) {
			outermost = chart
		}
	}
	return outermost
}

// IsChartTemplate reports whether a file is under a chart's templates/.
func IsChartTemplate(tree *filetree.Tree, name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == "templates" && tree.IsFile(path.Join(path.Dir(dir), "Chart.yaml")) {
			return true
		}
	}
	return false
}
