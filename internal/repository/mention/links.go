package mention

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// linkTarget finds where a link, an image or a reference names a path.
// The parser knows the links, but not their places.
var linkTarget = regexp.MustCompile(`(?m)(?:\]\(\s*|^[ >]*\[[^\]\n]+\]:\s*|\b(?:href|src)=["'])` +
	`(?:<([^<>\n]+)>|((?:[^\s()<>"']|\([^\s()]*\))+))`)

// updateLinks also updates the links that lead out of a file which moves itself.
func (r rewriter) updateLinks(d *document) {
	links := linksIn(d.text)
	for _, match := range linkTarget.FindAllStringSubmatchIndex(d.text, -1) {
		at := span{max(match[2], match[4]), max(match[3], match[5])}
		written := d.text[at.start:at.end]
		link, err := url.Parse(written)
		isHTML := strings.Contains(d.text[match[0]:at.start], "=")
		if !links.Has(written) && !isHTML || err != nil || link.Scheme+link.Host != "" || link.Path == "" {
			continue
		}
		isAbsolute := path.IsAbs(link.Path)
		target := path.Join(path.Dir(d.name), link.Path)
		if isAbsolute {
			target = path.Join(".", link.Path)
		}
		if _, isEntry := r.Tree.Entry(target); !isEntry && !r.Tree.IsDir(target) {
			continue
		}
		place, isSure := r.linkPlace(target)
		if !isSure {
			d.left = append(d.left, remark{d.lineAt(at.start), "links to " + target + ", which has no one new place"})
		}
		updated := filetree.Rel(path.Dir(r.placeOf(d.name)), place)
		if isAbsolute {
			updated = "/" + place
		}
		if place == target && (isAbsolute || r.placeOf(d.name) == d.name) || updated == path.Clean(link.Path) {
			continue
		}
		if strings.HasSuffix(link.Path, "/") {
			updated += "/"
		}
		link.Path = updated
		rewritten := strings.NewReplacer("(", "%28", ")", "%29").Replace(link.String())
		d.replace(at, rewritten, written+" becomes "+rewritten+".")
	}
}

// linkPlace returns where a link should lead afterwards.
func (r rewriter) linkPlace(target string) (place string, isSure bool) {
	if !r.Tree.IsDir(target) {
		return r.placeOf(target), !r.Deleted.Has(target)
	}
	if place, ok := r.onePlace(target); ok {
		return place, true
	}
	return target, target == "." ||
		!slices.ContainsFunc(r.Tree.Under(target), func(name string) bool { return r.Moves[name] != "" })
}

func linksIn(markdown string) sets.Set[string] {
	links := sets.Set[string]{}
	// The walk fails only if this function does.
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader([]byte(markdown))),
		func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			switch node := node.(type) {
			case *ast.Link:
				links.Insert(string(node.Destination))
			case *ast.Image:
				links.Insert(string(node.Destination))
			}
			return ast.WalkContinue, nil
		})
	return links
}
