// Package render runs Helm's own engine on a chart, with no cluster, DNS, plugin or download.
package render

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/ignore"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Chart can be rendered any number of times.
type Chart struct {
	// load returns a fresh copy, since Helm changes a chart as it renders.
	load func() (*chartv2.Chart, error)
	// tree and dir are set for a chart in Git.
	tree *filetree.Tree
	dir  string
}

// Error says why a chart does not render. It never has Helm's own words for a template, which may quote a value.
type Error struct {
	finding.Position
	Reason string
	kind   error
}

func (e *Error) Error() string { return e.Reason }
func (e *Error) Unwrap() error { return e.kind }

// ErrLimit marks a chart that is refused for what it costs.
var ErrLimit = errors.New("past the limits")

// InGit returns the chart in a folder.
// It takes a dependency that is not in charts/ from its file:// path, as Flux does.
func InGit(tree *filetree.Tree, dir string) Chart {
	return Chart{tree: tree, dir: dir, load: func() (*chartv2.Chart, error) {
		return loadWithDependencies(tree, []string{dir}, false)
	}}
}

// Digest stands for the chart's folder and every file that Helm loads for it, or else for why it does not load.
func (c Chart) Digest() string {
	chart, err := c.load()
	if err != nil {
		return err.Error()
	}
	hash := sha256.New()
	for queue := []*chartv2.Chart{chart}; len(queue) > 0; queue = queue[1:] {
		for _, file := range queue[0].Raw {
			fmt.Fprintf(hash, "%q %q %x\n", queue[0].ChartPath(), file.Name, sha256.Sum256(file.Data))
		}
		// Helm keeps subcharts in no fixed order.
		queue = append(queue, slices.SortedFunc(slices.Values(queue[0].Dependencies()), func(a, b *chartv2.Chart) int {
			return strings.Compare(a.Name(), b.Name())
		})...)
	}
	return fmt.Sprintf("%s %x", c.dir, hash.Sum(nil))
}

// Identity returns the name and the version in its Chart.yaml. They are empty if it does not load.
func (c Chart) Identity() (name, version string) {
	chart, err := c.load()
	if err != nil {
		return "", ""
	}
	return chart.Name(), chart.Metadata.Version
}

var outerReference = regexp.MustCompile(`"\$ref"\s*:\s*"[^#"]`)

// SchemaRefersElsewhere reports whether a values.schema.json has a $ref to a file or URL.
// Older Helms followed that, and Flux 2.10 refuses the chart.
func (c Chart) SchemaRefersElsewhere() bool {
	return c.hasPart(func(chart *chartv2.Chart) bool { return outerReference.Match(chart.Schema) })
}

// hasPart reports whether the chart loads, and it or a subchart passes a test.
func (c Chart) hasPart(test func(*chartv2.Chart) bool) bool {
	var in func(*chartv2.Chart) bool
	in = func(chart *chartv2.Chart) bool { return test(chart) || slices.ContainsFunc(chart.Dependencies(), in) }
	chart, err := c.load()
	return err == nil && in(chart)
}

// Unvendored names the dependencies of a chart in Git that are not in its charts/ folder.
func Unvendored(tree *filetree.Tree, dir string) []string {
	chart, err := loadFolder(tree, dir)
	if err != nil {
		return nil // Rendering reports that.
	}
	return lists.Map(missing(chart), func(dependency *chartv2.Dependency) string { return dependency.Name })
}

func missing(chart *chartv2.Chart) []*chartv2.Dependency {
	return lists.Reject(chart.Metadata.Dependencies, func(dependency *chartv2.Dependency) bool {
		return slices.ContainsFunc(chart.Dependencies(), func(sub *chartv2.Chart) bool {
			return sub.Name() == dependency.Name
		})
	})
}

// loadWithDependencies loads the last of dirs. The others depend on it.
func loadWithDependencies(tree *filetree.Tree, dirs []string, skipsRemote bool) (*chartv2.Chart, error) {
	const deepest = 5
	dir := dirs[len(dirs)-1]
	chart, err := loadFolder(tree, dir)
	if err != nil {
		return nil, err
	}
	for _, dependency := range missing(chart) {
		if skipsRemote && isRemote(dependency) {
			chart.Metadata.Dependencies = lists.Reject(chart.Metadata.Dependencies, func(d *chartv2.Dependency) bool {
				return d == dependency
			})
			continue
		}
		relative, isLocal := strings.CutPrefix(dependency.Repository, "file://")
		if !isLocal || len(dirs) > deepest || !tree.IsDir(path.Join(dir, relative)) {
			return nil, &Error{
				Position: definitionIn(dir), Reason: "its dependency " + dependency.Name + " is not in the repository",
			}
		}
		sub, err := loadWithDependencies(tree, append(slices.Clone(dirs), path.Join(dir, relative)), skipsRemote)
		if err != nil {
			return nil, err
		}
		chart.AddDependency(sub)
	}
	return chart, nil
}

func definitionIn(dir string) finding.Position {
	return finding.Position{File: path.Join(dir, "Chart.yaml"), Line: 1}
}

func loadFolder(tree *filetree.Tree, dir string) (*chartv2.Chart, error) {
	if !tree.IsDir(dir) {
		return nil, &Error{Position: definitionIn(dir), Reason: "its folder " + dir + " is missing"}
	}
	text, _ := tree.ReadFile(path.Join(dir, ignore.HelmIgnore)) // There may be none.
	rules, err := ignore.Parse(bytes.NewReader(text))
	if err != nil {
		return nil, &Error{
			Position: finding.Position{File: path.Join(dir, ignore.HelmIgnore), Line: 1}, Reason: err.Error(),
		}
	}
	rules.AddDefaults()
	var files []*archive.BufferedFile
	var size int64
	err = fs.WalkDir(tree, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		}
		info, err := entry.Info()
		switch inChart := filetree.Rel(dir, name); {
		case err != nil:
			return err
		case rules.Ignore(inChart, info) && entry.IsDir():
			return fs.SkipDir
		case rules.Ignore(inChart, info) || !tree.IsFile(name):
			return nil
		}
		data, err := tree.ReadFile(name)
		size += int64(len(data))
		if err != nil || size > archive.MaxDecompressedChartSize {
			return &Error{Position: finding.Position{File: name}, Reason: "its files are larger than Helm allows"}
		}
		isTemplate := strings.Contains("/"+filetree.Rel(dir, name), "/templates/")
		if !isTemplate && path.Ext(name) == ".yaml" {
			if err := withinYAMLLimits(finding.Position{File: name, Line: 1}, data); err != nil {
				return err
			}
		}
		files = append(files,
			&archive.BufferedFile{Name: filetree.Rel(dir, name), Data: bytes.TrimPrefix(data, []byte(words.BOM))})
		return nil
	})
	if err != nil {
		return nil, err
	}
	chart, err := loader.LoadFiles(files)
	if invalid, ok := errors.AsType[chartv2.ValidationError](err); ok {
		return nil, &Error{Position: definitionIn(dir), Reason: "Helm refuses it: " + string(invalid)}
	} else if err != nil {
		return nil, &Error{
			Position: definitionIn(dir), Reason: "Helm cannot load its Chart.yaml, its values.yaml or a subchart",
		}
	}
	return chart, nil
}

// locate turns Helm's name for a template, which starts with the chart's name, into a place in the repository.
func (c Chart) locate(template string, line int) finding.Position {
	_, inChart, _ := strings.Cut(template, "/")
	switch name := path.Join(c.dir, inChart); {
	case c.tree == nil:
		return finding.Position{File: template}
	case c.tree.IsFile(name):
		return finding.Position{File: name, Line: line}
	default:
		return definitionIn(c.dir)
	}
}

var templateLine = regexp.MustCompile(`([^\s("']+/templates/[^\s:)"']+)(?::(\d+))?`)

// failure keeps only the place of one of Helm's errors.
func (c Chart) failure(err error, reason string) *Error {
	match := templateLine.FindStringSubmatch(err.Error())
	if match == nil {
		return &Error{Position: c.locate("", 1), Reason: reason}
	}
	line, _ := strconv.Atoi(match[2]) // Not every error has one.
	return &Error{Position: c.locate(match[1], max(line, 1)), Reason: reason}
}

func (c Chart) limit(format string, args ...any) *Error {
	return &Error{Position: c.locate("", 1), Reason: fmt.Sprintf(format, args...), kind: ErrLimit}
}
