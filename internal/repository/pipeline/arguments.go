package pipeline

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Word is one word of a command, as it is written.
type Word struct {
	Text string
	// Program and Previous are the command's first word, and the one before this.
	Program, Previous string
}

// Words returns those of each command of a script, in their order. A text that is no shell has none.
func Words(script string) []Word {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil
	}
	var words []Word
	textOf := func(n syntax.Node) string { return script[n.Pos().Offset():min(int(n.End().Offset()), len(script))] }
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CallExpr:
			previous := ""
			for _, argument := range n.Args {
				words = append(words, Word{textOf(argument), textOf(n.Args[0]), previous})
				previous = textOf(argument)
			}
		case *syntax.WordIter:
			for _, item := range n.Items {
				words = append(words, Word{Text: textOf(item)})
			}
		case *syntax.Redirect:
			words = append(words, Word{Text: textOf(n.Word)})
		case *syntax.Assign:
			if n.Value != nil {
				words = append(words, Word{Text: textOf(n.Value)})
			}
		}
		return true
	})
	return words
}
