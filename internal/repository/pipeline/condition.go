package pipeline

import (
	"regexp"
	"strings"
)

// truth is the answer to a question that may not be decidable. Its order makes min an and, and max an or.
type truth int

const (
	no truth = iota
	maybe
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (t truth) not() truth { return yes - t }

// operand is a value in a rule's condition.
type operand struct {
	text            string
	isNull, isKnown bool
}

var conditionToken = regexp.MustCompile(
	`\$\{?\w+\}?|"[^"]*"|'[^']*'|/(?:\\.|[^/\\])*/[a-z]*|null|==|!=|=~|!~|&&|\|\||[()!]`)

// condition evaluates the if of a rule.
type condition struct {
	tokens []string
	lookup func(name string) operand
}

func evaluate(expression string, lookup func(string) operand) truth {
	c := condition{conditionToken.FindAllString(expression, mostTokens), lookup}
	return c.either()
}

// mostTokens is GitLab's limit for one expression.
const mostTokens = 200

func (c *condition) next() (token string) {
	if len(c.tokens) > 0 {
		token, c.tokens = c.tokens[0], c.tokens[1:]
	}
	return token
}

func (c *condition) takes(token string) bool {
	return len(c.tokens) > 0 && c.tokens[0] == token && c.next() != ""
}

func (c *condition) either() truth {
	result := c.both()
	for c.takes("||") {
		result = max(result, c.both())
	}
	return result
}

func (c *condition) both() truth {
	result := c.comparison()
	for c.takes("&&") {
		result = min(result, c.comparison())
	}
	return result
}

func (c *condition) comparison() truth {
	if c.takes("!") {
		return c.comparison().not()
	}
	if c.takes("(") {
		defer c.takes(")")
		return c.either()
	}
	left := c.operand()
	switch {
	case c.takes("=="):
		return left.equals(c.operand())
	case c.takes("!="):
		return left.equals(c.operand()).not()
	case c.takes("=~"):
		return left.matches(c.operand())
	case c.takes("!~"):
		return left.matches(c.operand()).not()
	case !left.isKnown:
		return maybe
	default:
		return truthOf(left.text != "")
	}
}

func (c *condition) operand() operand {
	switch token := c.next(); {
	case strings.HasPrefix(token, "$"):
		return c.lookup(strings.Trim(token, "${}"))
	case token == "null":
		return operand{isNull: true, isKnown: true}
	case strings.HasPrefix(token, `"`) || strings.HasPrefix(token, "'"):
		return operand{text: token[1 : len(token)-1], isKnown: true}
	default:
		return operand{text: token, isKnown: strings.HasPrefix(token, "/")}
	}
}

func (o operand) equals(other operand) truth {
	if !o.isKnown || !other.isKnown {
		return maybe
	}
	return truthOf(o == other)
}

func (o operand) matches(pattern operand) truth {
	end := strings.LastIndexByte(pattern.text, '/')
	if !o.isKnown || !pattern.isKnown || end < 1 {
		return maybe
	}
	compiled, err := regexp.Compile("(?" + pattern.text[end+1:] + ":" + pattern.text[1:end] + ")")
	switch {
	case err != nil:
		return maybe
	case o.text == anyTag:
		return maybe
	default:
		return truthOf(compiled.MatchString(o.text))
	}
}
