package tidy

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/sets"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// site is one value in a manifest.
type site struct {
	file   *manifest.File
	object int
	path   []string
	marker *marker.Marker
	// companions are the paths that say what it is a version of. Renovate needs them in the same file.
	companions [][]string
	isInList   bool
	text       *fileText
}

// fileText is what a file's objects do not show, by line.
type fileText struct {
	lines    []string
	comments map[int]string
	// shared lines are an alias, or lie within an anchor.
	shared sets.Set[int]
}

func textOf(data []byte) *fileText {
	text := &fileText{strings.Split(string(data), "\n"), map[int]string{}, sets.Set[int]{}}
	var visit func(node *yaml.Node, offset int, isShared bool)
	visit = func(node *yaml.Node, offset int, isShared bool) {
		isShared = isShared || node.Anchor != "" || node.Kind == yaml.AliasNode
		if isShared {
			text.shared.Insert(offset + node.Line)
		}
		if node.Kind == yaml.ScalarNode && node.LineComment != "" {
			text.comments[offset+node.Line] = strings.TrimSpace(node.LineComment)
		}
		for _, child := range node.Content {
			visit(child, offset, isShared)
		}
	}
	docs, _ := yamledit.Split(data) // Its objects have been read.
	for _, doc := range docs {
		if _, root, _ := yamledit.Decode(doc.Text); root != nil {
			visit(root, doc.Line-1, false)
		}
	}
	return text
}

func (s site) in() manifest.Object  { return s.file.Objects[s.object] }
func (s site) at() finding.Position { return s.in().Locate(s.path...) }
func (s site) value() value.Value   { return value.Get(s.in().Fields, s.path...) }
func (s site) image() kube.Image    { return kube.ParseImage(s.in().Text(s.path...)) }
func (s site) isContainer() bool    { return kube.PodSpec(s.in()) != nil }

// isValue reports whether it is one of a chart's values.
// Their companions move, where the others are required and so are repeated.
func (s site) isValue() bool { return s.path[1] == "values" }

// withCompanions returns the site, after one for each companion.
func (s site) withCompanions() []site {
	var sites []site
	for _, path := range s.companions {
		other := s
		other.path, other.marker = path, nil
		if other.value() != nil {
			sites = append(sites, other)
		}
	}
	return append(sites, s)
}

// moving returns the sites that leave the file with this one, and itself.
func (s site) moving() []site {
	if s.isContainer() || !s.isValue() {
		return []site{s}
	}
	return s.withCompanions()
}

func (s site) isShared() bool {
	return slices.ContainsFunc(s.moving(), func(part site) bool { return s.text.shared.Has(part.at().Line) })
}

// above returns the lines of comment that stand right above the value, at its depth.
func (s site) above() []string {
	at := s.at().Line - 1
	indent, _, _ := strings.Cut(s.text.lines[at], s.path[len(s.path)-1]+":")
	first := at
	for first > 0 && strings.TrimSpace(indent) == "" && strings.HasPrefix(s.text.lines[first-1], indent+"#") {
		first--
	}
	return s.text.lines[first:at]
}

// after returns the comment at the end of the value's line.
func (s site) after() string { return s.text.comments[s.at().Line] }

// notes returns all its comments, one to a line.
func (s site) notes() string {
	var text strings.Builder
	for _, line := range append(slices.Clone(s.above()), s.after()) {
		if line != "" {
			text.WriteString(strings.TrimSpace(line) + "\n")
		}
	}
	return text.String()
}

func sitesIn(file *manifest.File) []site {
	markers := map[int]*marker.Marker{}
	for _, m := range marker.In(file.Path, file.Data) {
		if m.Dead == "" {
			markers[m.Line] = &m
		}
	}
	var sites []site
	text := sync.OnceValue(func() *fileText { return textOf(file.Data) })
	for i, object := range file.Objects {
		add := func(s site, isVersion bool) {
			s.file, s.object = file, i
			if len(markers) > 0 {
				s.marker = markers[s.at().Line]
			}
			if s.value() != nil && s.value() != "" && (isVersion || s.marker != nil) {
				s.text = text()
				sites = append(sites, s)
			}
		}
		for _, container := range kube.Containers(object) {
			reference := object.Text(kube.Below(container, "image")...)
			if kube.ParseImage(reference).Name != reference {
				add(site{path: kube.Below(container, "image")}, true)
			}
		}
		if kube.IsHelmRelease(object) {
			chart := func(key string) []string { return []string{"spec", "chart", "spec", key} }
			add(site{path: chart("version"), companions: [][]string{chart("chart"), chart("sourceRef")}}, true)
			walkValues(object, site{path: []string{"spec", "values"}}, add)
		}
		if object.Is(fluxapi.SourceGroup, "OCIRepository") {
			for _, key := range []string{"tag", "digest", "semver"} {
				add(site{path: []string{"spec", "ref", key}, companions: [][]string{{"spec", "url"}}}, true)
			}
		}
	}
	return sites
}

func walkValues(object manifest.Object, at site, add func(s site, isVersion bool)) {
	for _, item := range kube.Items(object, at.path) {
		walkValues(object, site{path: item, isInList: true}, add)
	}
	values := value.At[value.Map](object.Fields, at.path...)
	isImage := values["repository"] != nil || strings.HasSuffix(strings.ToLower(at.path[len(at.path)-1]), "image")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		below := site{path: kube.Below(at.path, key), isInList: at.isInList}
		switch val := values[key].(type) {
		case value.Map, value.List:
			walkValues(object, below, add)
		default:
			isPart := key == "imageTag" || isImage && (key == "tag" || key == "digest")
			for _, name := range []string{"registry", "repository", "image", "imageRepository"} {
				if isPart && value.At[string](values, name) != "" {
					below.companions = append(below.companions, kube.Below(at.path, name))
				}
			}
			add(below, isPart || key == "image" && kube.ParseImage(value.At[string](val)).Tag != "")
		}
	}
}

// hasNull looks in maps only, since a merge patch leaves alone the lists that it does not name.
func hasNull(val value.Value) bool {
	return val == nil || slices.ContainsFunc(slices.Collect(maps.Values(value.At[value.Map](val))), hasNull)
}
