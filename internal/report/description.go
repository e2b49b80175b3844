package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/templates"
)

const (
	// maxDescriptionSize leaves room under GitLab's 1 MiB for a caller's footer.
	maxDescriptionSize = 1_000_000
	maxListLength      = 1000
	maxSentenceLength  = 2000
)

// Description returns the merge request's Markdown. It shortens lists until the
// text fits GitLab's limit, and fails if the intro and the runbook alone do not.
func Description(r *Report) (string, error) {
	page, err := template.New("merge request").Funcs(descriptionFuncs()).ParseFS(templates.Markdown, "*.md.tmpl")
	if err != nil {
		return "", fmt.Errorf("read the merge request template: %w", err)
	}
	for limit := maxListLength; ; limit /= 2 {
		var out strings.Builder
		data := descriptionData{Report: r, limit: limit, graphRoom: &graphRoom{maxGraphSize, graphsIn(r, limit)}}
		if err := page.ExecuteTemplate(&out, "merge-request.md.tmpl", data); err != nil {
			return "", fmt.Errorf("write the merge request's description: %w", err)
		}
		if out.Len() <= maxDescriptionSize {
			return secret.Credentials(strings.TrimSpace(out.String())) + "\n", nil
		}
		if limit == 0 {
			return "", errors.New("the runbook is too long for a merge request's description: migrate fewer agents at a time")
		}
	}
}

func descriptionFuncs() template.FuncMap {
	return template.FuncMap{
		"code":          codeSpan,
		"cell":          codeCell,
		"cells":         func(names []string) string { return nameList(names, codeCell) },
		"sentence":      markdownSentence,
		"prose":         func(p runbook.Prose) string { return p.Render(codeSpan) },
		"contents":      func(e Environment) string { return e.contents(codeSpan) },
		"verdict":       func(p Proof) string { return p.verdict(markdownSentence) },
		"step":          markdownStep,
		"plural":        words.Count,
		"changeCounts":  changeCounts,
		"findingCounts": findingCounts,
	}
}

// descriptionData is a report whose lists show at most limit items.
type descriptionData struct {
	*Report
	limit int
	*graphRoom
}

type shortList[T any] struct {
	Shown []T
	More  int
}

func graphsIn(r *Report, limit int) int {
	shown, _ := head(r.Environments, limit)
	return len(slices.DeleteFunc(slices.Clone(shown), func(e Environment) bool { return len(e.Apps) == 0 }))
}

func shorten[T any](items []T, limit int) shortList[T] {
	shown, more := head(items, limit)
	return shortList[T]{Shown: shown, More: more}
}

func (d descriptionData) EnvironmentList() shortList[Environment] {
	return shorten(d.Environments, d.limit)
}

func (d descriptionData) AppList(e Environment) shortList[App] { return shorten(e.Apps, d.limit) }

func (d descriptionData) ChangeBlock() string { return listBlock(d.Changes, d.limit, changeLine) }

func (d descriptionData) SentenceBlock(sentences []string) string {
	return listBlock(sentences, d.limit, func(sentence string) string {
		return wrap("- ", words.Plain(clip(sentence)), textWidth)
	})
}

func (d descriptionData) ReviewBlock(v Review) string {
	return listBlock(v.Objects, d.limit, Reviewed.text)
}

// Verdict is that of check.
func (d descriptionData) Verdict() string {
	text, isGood := d.checkVerdict()
	if isGood {
		return "✔ " + text
	}
	return "✗ " + text
}

func (d descriptionData) FindingBlock() string {
	clipped := mapped(d.Findings, func(f finding.Finding) finding.Finding {
		f.Message, f.Fix = clip(f.Message), clip(f.Fix)
		return f
	})
	return listBlock(grouped(clipped), d.limit, func(group finding.List) string {
		return groupText(group, min(d.limit, placesInDescription), palette{}) + "\n"
	})
}

func (d descriptionData) ClusterBlock(s *Status) string {
	return listBlock(slices.DeleteFunc(s.paragraphs(palette{}), func(text string) bool { return text == "" }), d.limit,
		func(text string) string {
			return fmt.Sprintf("%.*s\n", 10*maxSentenceLength, text)
		})
}

// listBlock puts a list in a fence, because any part of an item may come from the repository.
func listBlock[T any](items []T, limit int, show func(T) string) string {
	shown, more := head(items, limit)
	lines := mapped(shown, show)
	if more > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more. Run agent2flux with --dry-run -o json to list them all.", more))
	}
	return textFence(strings.Split(strings.TrimSuffix(strings.Join(lines, "\n"), "\n"), "\n"))
}

// clip keeps one huge sentence from crowding out the rest of its list.
func clip(sentence string) string {
	if clipped := fmt.Sprintf("%.*s", maxSentenceLength, sentence); clipped != sentence {
		return clipped + "… (shortened)"
	}
	return sentence
}

// markdownStep writes an item of a numbered list, with its commands inside it.
func markdownStep(index int, step runbook.Step) string {
	number := fmt.Sprintf("%d. ", index+1)
	text := number + step.Text.Render(codeSpan)
	if len(step.Commands) == 0 {
		return text
	}
	newline := "\n" + strings.Repeat(" ", len(number))
	return text + "\n" + newline + strings.ReplaceAll(fence("shell", step.ShellLines()), "\n", newline)
}
