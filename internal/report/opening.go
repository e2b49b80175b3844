package report

import (
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// mostHarms is how many fit into the ten lines with which a description opens.
const mostHarms = 4

// opening is the Markdown with which a migration's description starts: what moves, what that harms, and what to do.
func opening(p *outcome.Proposal) string {
	var objects, apps int
	for _, e := range p.Environments {
		objects += e.Objects
		apps += len(e.Apps)
	}
	names := nameList(lists.Map(p.Environments, func(e outcome.Environment) string { return e.Name }), codeSpan)
	lines := []string{
		fmt.Sprintf("Moves %s in %s of %s from %s to Flux. %s.%s",
			words.Count(objects, "object"), words.Count(apps, "app"),
			names, markdownSentence(p.Readiness.Origin), proofResult(p.Proof), additionCounts(p)),
		"", "**" + judgement(p.Readiness) + "**",
	}
	shown, more := head(harms(p.Readiness), mostHarms)
	for _, harm := range shown {
		lines = append(lines, "- "+markdownSentence(words.Plain(clip(harm))))
	}
	if more > 0 {
		lines = append(lines, fmt.Sprintf("- %d more are below, under what the clusters say.", more))
	}
	task := "Before you merge, take the " + words.Count(len(p.Runbook.BeforeMerge), "step") + " below."
	if len(p.Readiness.Obstacles()) > 0 && !p.Readiness.IsForced {
		task += " `agent2flux migrate --context ENV=CONTEXT` marks this ready once every cluster agrees."
	}
	return strings.Join(append(lines, "", task), "\n")
}

func judgement(r *outcome.Readiness) string {
	var workloads, rejected int
	for _, s := range r.Clusters {
		workloads += len(s.Restarted())
		rejected += len(s.Rejections())
	}
	var effects []string
	if workloads > 0 {
		effects = append(effects, "restarts "+words.Count(workloads, "workload"))
	}
	if rejected > 0 {
		effects = append(effects, "fails for "+words.Count(rejected, "object"))
	}
	var sentences []string
	switch isUnready := len(r.Obstacles()) > 0; {
	case r.IsUndisturbed():
		return "Every cluster was asked: nothing is deleted or restarted."
	case isUnready && r.IsForced:
		sentences = append(sentences, "This was marked ready with `--draft=false`.")
	case isUnready:
		sentences = append(sentences, "This is a draft.")
	case len(effects) == 0:
		return "Not everything could be compared with the clusters, as they say below."
	}
	if len(effects) > 0 {
		sentences = append(sentences, "Merging "+words.List(effects)+".")
	}
	return strings.Join(sentences, " ")
}

// harms has a sentence for each, with what replaces an image first.
func harms(r *outcome.Readiness) []string {
	var images, others, rejections []string
	for _, s := range r.Clusters {
		for _, o := range s.Restarted() {
			changes := lists.Map(o.Differences, describeDifference)
			sentence := fmt.Sprintf("In %s, %s restarts", s.Environment, o.Label())
			if len(changes) > 0 {
				sentence += ": " + words.ListUpTo(2, changes)
			}
			if slices.ContainsFunc(o.Differences,
				func(d outcome.Difference) bool { return strings.HasSuffix(d.Field, ".image") }) {
				images = append(images, sentence)
			} else {
				others = append(others, sentence)
			}
		}
		lacksToken := lists.Filter(s.Findings, func(f finding.Finding) bool {
			return f.Code == finding.SourceUnreadable
		})
		for _, f := range slices.Concat(s.Rejections(), lacksToken) {
			rejections = append(rejections, f.Message)
		}
	}
	isOther := func(loss outcome.Loss) bool { return !loss.IsRestart }
	return slices.Concat(images, rejections, others, r.ObstaclesWhere(isOther))
}

func describeDifference(d outcome.Difference) string {
	text := d.Field[strings.LastIndexByte(d.Field, '.')+1:]
	if d.Live != "" && d.Git != "" {
		text += " from " + strings.Trim(d.Live, `"`) + " to " + strings.Trim(d.Git, `"`)
	}
	return text
}
