package pipeline

import (
	"errors"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Edit gives some steps of a job other commands in their place, which may be none.
type Edit struct {
	Run     *Run
	Replace map[*Step][]string
}

// ErrNotRewritable says that a job's script cannot be changed by itself, line by line.
var ErrNotRewritable = errors.New("it is written in flow style or with odd line ends, or its script has an anchor")

// element is one item of a section as it is written, and the texts that it is to give.
type element struct {
	texts     []string
	isChanged bool
}

// Rewrite returns the pipeline's files that change. It reads the result again, and so makes sure that each job
// has the script that it should, whatever it inherits or refers to.
func Rewrite(tree *filetree.Tree, project Project, edits []Edit) (map[string][]byte, error) {
	r := rewriter{tree: tree, project: project, files: map[string][]byte{}}
	old := Read(tree, project)
	for _, job := range old.Jobs {
		edit, isEdited := lists.Find(edits, func(e Edit) bool {
			return e.Run.Name == job.Name && e.Run.File == job.File
		})
		if !isEdited {
			edit = Edit{Run: &Run{}}
		}
		r.wanted = append(r.wanted, edit.apply(job))
	}
	// The second round gives its old script back to a job that inherited it from one of the first.
	for _, isFirst := range []bool{true, false} {
		for _, wrong := range r.wrongSections() {
			if !isFirst || slices.ContainsFunc(wrong.elements, func(e element) bool { return e.isChanged }) {
				r.writeSection(wrong, isFirst)
			}
		}
	}
	if !r.isRight() {
		return nil, ErrNotRewritable
	}
	r.removeUnused(old, edits)
	return r.files, nil
}

// apply returns what each section of a job is to hold.
func (e Edit) apply(job *Job) map[Section][]element {
	wanted := map[Section][]element{}
	for _, shared := range shells() {
		text := job.scriptOf(shared)
		steps := lists.Filter(e.Run.Steps, func(step *Step) bool { return slices.Contains(shared, step.Section) })
		for _, written := range text.items {
			for len(wanted[written.section]) <= written.element {
				wanted[written.section] = append(wanted[written.section], element{})
			}
			texts, target := e.applyTo(written, steps), &wanted[written.section][written.element]
			target.texts = append(target.texts, texts...)
			target.isChanged = target.isChanged || !slices.Equal(texts, []string{written.text})
		}
	}
	return wanted
}

// applyTo returns the texts that take the place of one item.
func (e Edit) applyTo(written item, steps []*Step) []string {
	text, end := written.text, written.start+len(written.text)
	for i, step := range slices.Backward(steps) {
		if step.end <= written.start || step.start >= end || i > 0 && steps[i-1].start == step.start {
			continue
		}
		chain := lists.Filter(steps, func(other *Step) bool { return other.start == step.start })
		commands, isChanged := e.commandsOf(chain)
		if !isChanged {
			continue
		}
		if step.start < written.start {
			commands = nil // The statement began in an earlier item.
		}
		before, after := text[:max(step.start-written.start, 0)], text[min(step.end, end)-written.start:]
		if strings.TrimSpace(before+after) == "" && len(chain) == 1 {
			return commands
		}
		text = splice(before, commands, after, len(chain) > 1)
	}
	if strings.TrimSpace(text) == "" && text != written.text {
		return nil
	}
	return []string{text}
}

func (e Edit) commandsOf(chain []*Step) (commands []string, isChanged bool) {
	for _, step := range chain {
		replacement, isReplaced := e.Replace[step]
		if !isReplaced {
			replacement = []string{strings.TrimSuffix(step.text, ";")}
		}
		commands, isChanged = append(commands, replacement...), isChanged || isReplaced
	}
	return commands, isChanged
}

// splice puts commands between two parts of a script. Where there is none, it leaves no empty line.
func splice(before string, commands []string, after string, isChain bool) string {
	joint := "\n"
	if isChain {
		joint = " && "
	}
	rest, following, _ := strings.Cut(after, "\n")
	startsLine := strings.TrimRight(before, " \t") == "" || strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
	switch rest = strings.TrimSpace(rest); {
	case len(commands) == 0 && startsLine && (rest == "" || rest[0] == '#'):
		return strings.TrimRight(before, " \t") + following
	case len(commands) > 0 && rest != "" && rest[0] != '#':
		return before + strings.Join(commands, joint) + ";" + after
	default:
		return before + strings.Join(commands, joint) + after
	}
}
