package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Comment is what stands above a key or an item, and at the end of its line.
type Comment struct {
	Path         []string
	Above, After string
}

// Comments returns those of a document. Text that is no YAML has none.
func Comments(doc []byte) []Comment {
	_, root, err := Decode(doc)
	if err != nil || root == nil {
		return nil
	}
	return commentsBelow(root, nil)
}

func commentsBelow(node *yaml.Node, path []string) []Comment {
	var found []Comment
	for i, child := range node.Content {
		key, step := child, strconv.Itoa(i)
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			continue
		} else if node.Kind == yaml.MappingNode {
			key, step = node.Content[i-1], node.Content[i-1].Value
		}
		below := append(slices.Clone(path), step)
		comment := (Comment{below, key.HeadComment, cmp.Or(key.LineComment, child.LineComment)})
		if comment.Above+comment.After != "" {
			found = append(found, comment)
		}
		found = append(found, commentsBelow(child, below)...)
	}
	return found
}

// Annotate adds comments to a document, where it has their paths and lacks them.
// Any that would change its meaning is left out.
func Annotate(doc []byte, comments []Comment) []byte {
	for _, comment := range comments {
		if comment.Above+comment.After == "" || len(comment.Path) == 0 {
			continue
		}
		want, root, err := Decode(doc)
		if err != nil || root == nil {
			return doc
		}
		line, node := Find(root, comment.Path...)
		if node == nil {
			continue
		}
		comment = comment.beside(Comments(doc))
		lines := strings.Split(string(doc), "\n")
		own := lines[line-1]
		indent := own[:len(own)-len(strings.TrimLeft(own, " "))]
		if comment.After != "" {
			own += " " + comment.After
		}
		var above []string
		for text := range strings.Lines(comment.Above) {
			text = strings.TrimSpace(text)
			if text != "" {
				above = append(above, indent+text)
			}
		}
		lines[line-1] = strings.Join(append(above, own), "\n")
		edited := []byte(strings.Join(lines, "\n"))
		if got, _, err := Decode(edited); err == nil && value.Equal(got, want) {
			doc = edited
		}
	}
	return doc
}

// beside drops what a document's own comments say already. Where its line's end is taken, the comment goes above.
func (c Comment) beside(existing []Comment) Comment {
	for _, there := range existing {
		if !slices.Equal(there.Path, c.Path) {
			continue
		}
		if strings.Contains(there.Above, c.Above) {
			c.Above = ""
		}
		if c.After != there.After && there.After != "" {
			c.Above += "\n" + c.After
		}
		if there.After != "" {
			c.After = ""
		}
	}
	return c
}

// Moved returns the comments at or below one path, as they stand once that has become another.
func Moved(comments []Comment, from, to []string) []Comment {
	var moved []Comment
	for _, comment := range comments {
		if len(comment.Path) >= len(from) && slices.Equal(comment.Path[:len(from)], from) {
			comment.Path = slices.Concat(to, comment.Path[len(from):])
			moved = append(moved, comment)
		}
	}
	return moved
}
