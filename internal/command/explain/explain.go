// Package explain is the command that tells of one kind of finding.
package explain

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// examples has a line for each code: the code, and the file, line and message of a real finding.
// make docs takes them from the cases in testdata/findings.
//
//go:embed examples.tsv
var examples string

// Run returns a code's rule, and an example of its finding.
func Run(code string) (finding.Rule, finding.Finding, error) {
	rule, isKnown := finding.Code(code).Rule()
	if !isKnown {
		return rule, finding.Finding{}, fmt.Errorf("there is no finding %q.%s agent2flux explain lists them all",
			code, words.DidYouMean(code, Codes()))
	}
	_, rest, _ := strings.Cut("\n"+examples, "\n"+code+"\t")
	row, _, _ := strings.Cut(rest, "\n")
	columns := append(strings.Split(row, "\t"), "", "")
	line, _ := strconv.Atoi(columns[1]) // 0 stands for a whole file.
	return rule, rule.Code.At(finding.Position{File: columns[0], Line: line}, "%s", columns[2]), nil
}

// Codes lists them all, sorted.
func Codes() []string {
	return lists.SortedSet(lists.Map(finding.Rules(), func(rule finding.Rule) string { return string(rule.Code) }))
}
