package report

import (
	"errors"
	"fmt"
	"strings"
	"text/template"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/proof/review"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/templates"
)

const (
	// maxDescriptionSize leaves room under GitLab's 1 MiB for a caller's footer.
	maxDescriptionSize = 1_000_000
	maxListLength      = 1000
	maxSentenceLength  = 2000
)

// Description returns a merge request's Markdown.
func Description(p *outcome.Proposal) (string, error) {
	return markdown("merge-request", p, p.Environments)
}

// AuditMarkdown returns an audit as Markdown, for a comment on a merge request.
func AuditMarkdown(a *outcome.Audit) (string, error) { return markdown("audit", a, a.Environments) }

// markdown shortens lists until the text fits GitLab's limit, and fails if the intro and the runbook alone do not.
func markdown[T outcome.Proposal | outcome.Audit](
	name string, data *T, environments []outcome.Environment,
) (string, error) {
	for limit := maxListLength; ; limit /= 2 {
		shown, _ := head(environments, limit)
		graphs := len(lists.Filter(shown, func(e outcome.Environment) bool { return hasArrows(e.Apps) }))
		functions := page{limit, &graphRoom{maxGraphSize, graphs}}.functions()
		parsed, err := template.New("").Funcs(functions).ParseFS(templates.Markdown, "*.md.tmpl")
		var out strings.Builder
		if err == nil {
			err = parsed.ExecuteTemplate(&out, name+".md.tmpl", data)
		}
		switch {
		case err != nil:
			return "", fmt.Errorf("write the merge request's description: %w", err)
		case out.Len() <= maxDescriptionSize:
			return secret.Credentials(strings.TrimSpace(out.String())) + "\n", nil
		case limit == 0:
			return "",
				errors.New("the runbook is too long for a merge request's description: migrate fewer agents at a time")
		}
	}
}

// page is Markdown whose lists show at most limit items.
type page struct {
	limit int
	room  *graphRoom
}

type shortList[T any] struct {
	Shown []T
	More  int
}

func shorten[T any](items []T, limit int) shortList[T] {
	shown, more := head(items, limit)
	return shortList[T]{Shown: shown, More: more}
}

// environmentList is the data of the template environments. A migration's apps prune only from finalize on.
type environmentList struct {
	shortList[outcome.Environment]
	IsMigration bool
}

func (p page) functions() template.FuncMap {
	return template.FuncMap{
		"code":        codeSpan,
		"cell":        codeCell,
		"cells":       func(names []string) string { return nameList(names, codeCell) },
		"sentence":    markdownSentence,
		"prose":       func(p runbook.Prose) string { return p.Render(codeSpan) },
		"contents":    func(e outcome.Environment) string { return contents(e, codeSpan) },
		"verdict":     func(v proof.Verdict) string { return verdict(v, markdownSentence) },
		"step":        markdownStep,
		"opening":     opening,
		"proofResult": proofResult,
		"plural":      words.Count,
		"graph":       p.room.graph,

		"isGood":            isGood,
		"auditVerdict":      auditVerdict,
		"coverage":          coverageSentences,
		"changeCounts":      changeCounts,
		"findingCounts":     findingCounts,
		"reviewCounts":      reviewCounts,
		"applicationCounts": applicationCounts,

		"appList": func(e outcome.Environment) shortList[outcome.App] { return shorten(e.Apps, p.limit) },
		"environmentList": func(all []outcome.Environment, isMigration bool) environmentList {
			return environmentList{shorten(all, p.limit), isMigration}
		},

		"changeBlock": func(all []change.Change) string { return listBlock(all, p.limit, changeLine) },
		"reviewBlock": func(all []review.Reviewed) string { return listBlock(all, p.limit, reviewedText) },
		"applicationBlock": func(all []outcome.Application) string {
			return listBlock(all, p.limit, Style{}.applicationLine)
		},
		"sentenceBlock": p.sentenceBlock,
		"findingBlock":  p.findingBlock,
		"clusterBlock":  p.clusterBlock,
	}
}

func (p page) sentenceBlock(sentences []string) string {
	return listBlock(sentences, p.limit, func(sentence string) string {
		return Style{}.wrap("- ", words.Plain(clip(sentence)))
	})
}

func (p page) findingBlock(findings finding.List) string {
	clipped := lists.Map(findings, func(f finding.Finding) finding.Finding {
		f.Message, f.Fix = clip(f.Message), clip(f.Fix)
		return f
	})
	return listBlock(grouped(clipped), p.limit, func(group finding.List) string {
		return groupText(group, min(p.limit, placesInDescription), Style{}) + "\n"
	})
}

func (p page) clusterBlock(s *outcome.Status) string {
	paragraphs := lists.Reject(Style{}.status(s), func(text string) bool { return text == "" })
	return listBlock(paragraphs, p.limit, func(text string) string {
		return fmt.Sprintf("%.*s\n", 10*maxSentenceLength, text)
	})
}

// listBlock puts a list in a fence, because any part of an item may come from the repository.
func listBlock[T any](items []T, limit int, show func(T) string) string {
	shown, more := head(items, limit)
	lines := lists.Map(shown, show)
	if more > 0 {
		lines = append(lines,
			fmt.Sprintf("… and %d more. Run agent2flux with --dry-run -o json to list them all.", more))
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
	return text + "\n" + newline + strings.ReplaceAll(fence("shell", step.ShellLines(pipeWidth)), "\n", newline)
}
