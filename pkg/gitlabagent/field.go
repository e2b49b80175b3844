package gitlabagent

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const rejected = " The agent rejects such a config whole, so Flux might deploy things for the first time."

// field is a place in a config. Its readers are as strict as the agent's
// protobuf JSON: null means unset, and anything unexpected becomes a finding.
type field struct {
	file     string
	root     *yaml.Node
	findings *finding.List
	path     []string
	value    value.Value
}

func (f field) key(name string) field {
	f.path = append(slices.Clone(f.path), name)
	f.value = value.Get(f.value, name)
	return f
}

func (f field) isSet() bool { return f.value != nil }

func (f field) at() finding.Position {
	return finding.Position{File: f.file, Line: yamledit.Line(f.root, f.path...)}
}

// name is the last key of the path, which is what a reader looks for on the line.
func (f field) name() string {
	for i, step := range slices.Backward(f.path) {
		if _, err := strconv.Atoi(step); err == nil {
			continue
		}
		if i < len(f.path)-1 {
			return "An item of " + step
		}
		return step
	}
	return "The config"
}

func (f field) mustBe(what, example string) {
	f.findings.Add(finding.ConfigInvalid.At(f.at(), "%s must be %s.%s", f.name(), what, rejected).
		WithFix("write it like this: %s", example))
}

// keys checks a mapping's keys against the known ones, and reports whether it is a mapping.
func (f field) keys(known []string, example string) bool {
	_, ok := f.value.(value.Map)
	if !ok && f.isSet() {
		f.mustBe("a mapping", example)
	}
	f.reportKeys(known, func(string) bool { return true })
	return ok
}

// exactlyOneKey is keys for a mapping that makes a choice. A misspelt choice is reported only as that.
func (f field) exactlyOneKey(choices []string, example string) {
	before := len(*f.findings)
	if !f.keys(choices, example) || len(*f.findings) > before {
		return
	}
	chosen := lists.Reject(choices, func(name string) bool { return !f.key(name).isSet() || f.key(name).value == "" })
	if len(chosen) != 1 {
		f.mustBe("exactly one of "+words.List(choices), example)
	}
}

// reportKeys names the first few keys that are not known and that are ours to judge.
func (f field) reportKeys(known []string, ours func(name string) bool) {
	const most = 20
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(value.At[value.Map](f.value))), func(name string) bool {
		return slices.Contains(known, name) || !ours(name)
	})
	for _, name := range names[:min(len(names), most)] {
		f.key(name).unknown(known)
	}
}

func (f field) unknown(known []string) {
	name := f.path[len(f.path)-1]
	hint, fix := "", "remove it. The keys here are "+strings.Join(known, ", ")
	if meant, ok := words.Closest(name, known); ok {
		hint, fix = " Did you mean "+meant+"?", "rename it to "+meant
	} else if home := homeOf(name, slices.Contains(f.path[:len(f.path)-1], "charts")); home != "" {
		hint, fix = " It belongs "+home+".", "move it "+home+", and mind the indentation"
	} else if name == "namespace" && slices.Contains(known, "default_namespace") {
		hint, fix = " Did you mean default_namespace?", "rename it to default_namespace"
	}
	found := finding.ConfigUnknownKey.At(f.at(), "The agent knows no key %s here.%s%s", name, hint, rejected).
		WithFix("%s", fix)
	// Any other key may have been meant to keep something from being deployed or pruned.
	isBesideTheEntries := len(f.path) == 2 && f.path[0] == "gitops"
	if isBesideTheEntries && hint == "" && f.value != false {
		found.Remedy = finding.RemedyAllow
	}
	f.findings.Add(found)
}

// homeOf says where a real key belongs.
func homeOf(key string, inChart bool) string {
	type level struct {
		keys  []string
		place string
	}
	levels := []level{
		{entryKeys(), "in an item of gitops.manifest_projects"}, {[]string{"glob"}, "in an item of paths"},
	}
	if inChart {
		levels = []level{
			{chartKeys(), "in an item of gitops.charts"}, {chartProjectKeys(), "under source.project"},
			{[]string{"project"}, "under source"},
		}
	}
	for _, level := range append(levels,
		level{gitopsKeys(), "under gitops"},
		level{refKeys(), "under ref"},
		level{
			[]string{"gitops", "ci_access", "user_access", "observability", "container_scanning", "remote_development",
				"flux"}, "at the top level",
		},
	) {
		if slices.Contains(level.keys, key) {
			return level.place
		}
	}
	return ""
}

func (f field) items(example string) []field {
	list, ok := f.value.(value.List)
	if !ok && f.isSet() {
		f.mustBe(`a list, with "- " before each item`, example)
	}
	var items []field
	for i := range list {
		if item := f.key(strconv.Itoa(i)); item.isSet() {
			items = append(items, item)
		} else {
			item.mustBe("filled in", example)
		}
	}
	return items
}

func (f field) text(fallback string) string {
	text, ok := f.value.(string)
	if !ok && f.isSet() {
		f.mustBe("a string", f.name()+`: "..."`)
	}
	if text == "" {
		return fallback
	}
	return text
}

func (f field) requiredText(example string) string {
	if !f.isSet() || f.value == "" {
		f.mustBe("set", example)
	}
	return f.text("")
}

func (f field) oneOf(choices ...string) string {
	text := f.text("")
	if text != "" && !slices.Contains(choices, text) {
		f.mustBe("one of "+strings.Join(choices, ", "), f.name()+": "+choices[0])
	}
	return text
}

func (f field) boolean(fallback bool) bool {
	val, ok := f.value.(bool)
	if ok {
		return val
	}
	if f.isSet() {
		f.mustBe("true or false, without quotes", f.name()+": false")
	}
	return fallback
}

var seconds = regexp.MustCompile(`^\d{1,9}(\.\d{1,9})?s$`)

func (f field) duration() *time.Duration {
	if !f.isSet() {
		return nil
	}
	text, _ := f.value.(string)
	if number, ok := f.value.(int64); ok {
		text = (time.Duration(number) * time.Second).String() // Only to suggest it below.
	}
	duration, err := time.ParseDuration(text)
	if err != nil || f.value != text || !seconds.MatchString(text) {
		if err != nil || duration < 0 {
			duration = time.Hour
		}
		f.mustBe(`a number of seconds with an "s"`, f.name()+": "+strconv.Itoa(int(duration.Seconds()))+"s")
		return nil
	}
	return &duration
}
