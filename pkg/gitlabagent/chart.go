package gitlabagent

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Chart is one item of gitops.charts, with the agent's defaults filled in.
type Chart struct {
	finding.Position
	Location
	// Path is the chart's folder in its project.
	Path        string
	ReleaseName string
	Namespace   string
	MaxHistory  int
	// Values are merged in order, and the later wins.
	Values []Values
}

// Values is one layer of a chart's values: Inline, a File at Location, or a URL.
type Values struct {
	finding.Position
	Inline map[string]any
	Location
	File string
	URL  string
}

func chartKeys() []string {
	return []string{"release_name", "source", "namespace", "max_history", "values"}
}
func chartProjectKeys() []string { return []string{"id", "path", "ref"} }

func parseCharts(list field) []Chart {
	const example = "- {release_name: shop, source: {project: {id: group/project, path: charts/shop}}}"
	var charts []Chart
	for _, item := range list.items(example) {
		if !item.keys(chartKeys(), example) {
			continue
		}
		source := item.key("source")
		source.keys([]string{"project"}, example)
		project := source.key("project")
		if !project.keys(chartProjectKeys(), example) && !project.isSet() {
			project.mustBe("set", example)
		}
		chart := Chart{
			Position:    item.at(),
			Location:    Location{Project: parseProject(project.key("id")), Ref: parseRef(project.key("ref"))},
			Path:        parsePath(project.key("path")),
			ReleaseName: item.key("release_name").requiredText(example),
			Namespace:   parseNamespace(item.key("namespace")),
			MaxHistory:  1,
		}
		if history := item.key("max_history"); history.isSet() {
			// Protobuf JSON takes a number in quotes too.
			count, err := strconv.ParseUint(fmt.Sprint(history.value), 10, 31)
			chart.MaxHistory = int(count)
			if err != nil {
				history.mustBe("a whole number", "max_history: 3")
			}
		}
		for _, layer := range item.key("values").items("- inline: {key: value}") {
			chart.Values = append(chart.Values, parseValues(layer, chart.Location))
		}
		charts = append(charts, chart)
	}
	return charts
}

func parseValues(layer field, chart Location) Values {
	const example = "- file: {file: values/prod.yaml}"
	values := Values{Position: layer.at()}
	layer.exactlyOneKey([]string{"inline", "file", "url"}, example)
	if inline := layer.key("inline"); inline.isSet() {
		values.Inline = value.At[value.Map](inline.value)
		if values.Inline == nil {
			inline.mustBe("a mapping", "- inline: {key: value}")
		}
	}
	if file := layer.key("file"); file.keys([]string{"file", "project_id", "ref"}, example) {
		file.key("file").requiredText(example)
		values.File = parsePath(file.key("file"))
		values.Project = cmp.Or(parseProject(file.key("project_id")), chart.Project)
		values.Ref = cmp.Or(parseRef(file.key("ref")), chart.Ref)
	}
	if url := layer.key("url"); url.keys([]string{"url", "poll_period", "max_file_size"}, "- url: {url: https://...}") {
		values.URL = url.key("url").requiredText("- url: {url: https://...}")
	}
	return values
}

func parsePath(f field) string {
	text, _ := f.value.(string)
	name := path.Clean(strings.TrimLeft(text, "/"))
	if !fs.ValidPath(name) || f.isSet() && f.value != text {
		f.mustBe("a path inside the project", f.name()+": charts/shop")
		return "."
	}
	return name
}
