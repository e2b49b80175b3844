package pipeline

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// rewriter edits a pipeline's files until each job has the sections that are wanted.
type rewriter struct {
	tree    *filetree.Tree
	project Project
	// wanted is in the order of the jobs.
	wanted []map[Section][]element
	files  map[string][]byte
}

type wrongSection struct {
	job      *Job
	section  Section
	elements []element
}

func (r *rewriter) read() *Pipeline { return Read(r.tree.With(r.files), r.project) }

func (r *rewriter) wrongSections() []wrongSection {
	var wrong []wrongSection
	for i, job := range r.read().Jobs {
		for _, section := range sections() {
			elements := r.wanted[min(i, len(r.wanted)-1)][section]
			if !slices.Equal(job.Lines(section), lists.FlatMap(elements, func(e element) []string { return e.texts })) {
				wrong = append(wrong, wrongSection{job, section, elements})
			}
		}
	}
	return wrong
}

func (r *rewriter) isRight() bool {
	unresolved := func(p *Pipeline) int {
		return len(lists.Filter(p.Jobs, func(job *Job) bool { return job.Unresolved != nil })) + len(p.Faults)
	}
	now := r.read()
	return len(now.Jobs) == len(r.wanted) && len(r.wrongSections()) == 0 &&
		unresolved(now) == unresolved(Read(r.tree, r.project))
}

// removeUnused takes a script out of a hidden job, once the last job that extended it has its own.
func (r *rewriter) removeUnused(old *Pipeline, edits []Edit) {
	for _, job := range old.Jobs {
		if !slices.ContainsFunc(edits, func(e Edit) bool { return e.Run.Name == job.Name }) {
			continue
		}
		at := job.definition.fields[string(Script)].Position
		for _, hidden := range openFile(r.tree, at.File).entries {
			if !strings.HasPrefix(hidden.key.Value, ".") || at.Line < hidden.start || at.Line > hidden.end {
				continue
			}
			kept, file := maps.Clone(r.files), openFile(r.tree.With(r.files), at.File)
			if script, exists := file.find(hidden.key.Value, string(Script)); exists {
				var rest []string
				if len(hidden.value.Content) == 2 {
					rest = []string{file.marginOf(script.start) + "script: []"} // Jobs can only inherit from a mapping.
				}
				r.files[at.File] = file.replace(script.start, script.end, rest)
			}
			if !r.isRight() {
				r.files = kept
			}
		}
	}
}

// writeSection writes a section into the job's own definition. With keepsLines, unchanged items keep their bytes.
func (r *rewriter) writeSection(wrong wrongSection, keepsLines bool) {
	file := openFile(r.tree.With(r.files), wrong.job.File)
	job, exists := file.find(wrong.job.Name)
	if !exists || job.value.Kind != yaml.MappingNode || job.value.Style == yaml.FlowStyle {
		return
	}
	margin := strings.Repeat(" ", job.value.Column-1)
	indent, lines := margin+"  ", []string{margin + string(wrong.section) + ":"}
	old, hasOwn := file.find(wrong.job.Name, string(wrong.section))
	if !hasOwn {
		old = entry{start: job.end + 1, end: job.end}
	}
	var items []entry
	if hasOwn && keepsLines && old.value.Kind == yaml.SequenceNode && old.value.Style == 0 {
		items = file.children(old)
		lines, indent = []string{file.lines[old.start-1]}, file.marginOf(items[0].start)
	}
	from := old.start
	for i, e := range wrong.elements {
		written := lists.FlatMap(e.texts, func(text string) []string { return asItem(indent, text) })
		if len(items) == len(wrong.elements) {
			// The comments above an item stay in any case.
			lines, from = append(lines, file.lines[from:items[i].start-1]...), items[i].end
			if !e.isChanged {
				written = file.lines[items[i].start-1 : items[i].end]
			}
		}
		lines = append(lines, written...)
	}
	if lists.Every(wrong.elements, func(e element) bool { return len(e.texts) == 0 }) {
		lines[0] = margin + string(wrong.section) + ": []"
	}
	r.files[wrong.job.File] = file.replace(old.start, old.end, lines)
}

// asItem writes a command as an item of a list, plainly where YAML allows.
func asItem(indent, text string) []string {
	var read []string
	if yaml.Unmarshal([]byte("- "+text), &read) == nil && slices.Equal(read, []string{text}) {
		return []string{indent + "- " + text}
	}
	header := "- |-"
	if strings.HasSuffix(text, "\n") {
		header = "- |"
	}
	lines := []string{indent + header}
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		if line != "" {
			line = indent + "  " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// textFile is a file of the pipeline as lines, which are counted from 1.
type textFile struct {
	lines    []string
	usesCRLF bool
	entries  []entry
}

// entry is a key with its value, or an item of a list, and the lines that it takes.
type entry struct {
	key, value *yaml.Node
	start, end int
}

func openFile(tree *filetree.Tree, name string) textFile {
	data, _ := tree.ReadFile(name) // A file that cannot be read has no entry to edit.
	file := textFile{lines: strings.Split(string(data), "\n"), usesCRLF: yamledit.Newline(data) == "\r\n"}
	hasPlainLines := !yamledit.HasOtherLineEnds(data) && bytes.IndexByte(data, 0) < 0
	if documents, _ := parse(data); len(documents) > 0 && hasPlainLines {
		file.entries = file.children(entry{value: documents[len(documents)-1], end: len(file.lines)})
	}
	return file
}

func (f textFile) children(parent entry) []entry {
	size := 1
	if parent.value.Kind == yaml.MappingNode {
		size = 2
	}
	var entries []entry
	for chunk := range slices.Chunk(parent.value.Content, size) {
		entries = append(entries, entry{key: chunk[0], value: chunk[size-1], start: chunk[0].Line})
	}
	for i := range entries {
		e := &entries[i]
		e.end = parent.end
		if i+1 < len(entries) {
			e.end = entries[i+1].start - 1
		}
		// The blank lines and comments below an entry belong to the next.
		for e.end > e.start && f.isGap(e.end, len(f.marginOf(e.start))) {
			e.end--
		}
	}
	return entries
}

func (f textFile) isGap(line, margin int) bool {
	text := strings.TrimSpace(f.lines[min(line, len(f.lines))-1])
	return text == "" || text[0] == '#' && len(f.marginOf(line)) <= margin
}

func (f textFile) marginOf(line int) string {
	text := f.lines[min(line, len(f.lines))-1]
	return text[:len(text)-len(strings.TrimLeft(text, " "))]
}

func (f textFile) find(path ...string) (found entry, exists bool) {
	entries := f.entries
	for _, key := range path {
		found, exists = lists.Find(entries, func(e entry) bool { return e.key.Value == key })
		if !exists || found.end > len(f.lines) {
			return entry{}, false
		}
		entries = f.children(found)
	}
	return found, true
}

// replace gives the new lines the file's line ends.
func (f textFile) replace(start, end int, lines []string) []byte {
	if f.usesCRLF {
		lines = lists.Map(lines, func(line string) string { return strings.TrimSuffix(line, "\r") + "\r" })
	}
	rest := f.lines[max(end, start-1):]
	if len(rest) == 0 {
		rest = []string{""}
	}
	return []byte(strings.Join(slices.Concat(f.lines[:start-1], lines, rest), "\n"))
}
