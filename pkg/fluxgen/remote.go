package fluxgen

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func (g *generator) gitRepository(flux layout.Flux, name string, remote *layout.Remote, files []string) []byte {
	var ignore value.Map
	if remote.Ignore != "" {
		ignore = value.Map{"ignore": remote.Ignore}
	} else if len(remote.Globs) > 0 {
		ignore = value.Map{"ignore": g.ignoreRules(remote, files)}
	}
	return g.Render("git-repository", write.GitRepository{
		Name: name, Namespace: flux.Namespace, Manager: g.options.Manager, Remote: remote, Ignore: ignore,
	})
}

var special = regexp.MustCompile(`[\\*?\[ ]`)

// ignoreRules mirrors the globs, so that files added later are deployed too. The
// two pattern languages differ, so it then names each file that they disagree on.
func (g *generator) ignoreRules(remote *layout.Remote, files []string) string {
	rules := "/*\n"
	for _, glob := range remote.Globs {
		for _, pattern := range expandBraces(strings.TrimPrefix(glob, "/")) {
			rules += "!/" + pattern + "\n"
		}
	}
	rules += ".*/\n"
	tree, err := filetree.Of(remote.Tree)
	if err != nil {
		g.Fail(err)
		return ""
	}
	artifact, err := build.Artifact(tree, rules)
	if err != nil {
		g.Fail(err)
		return ""
	}
	wanted := sets.Set[string]{}
	for _, name := range files {
		wanted.Insert(name)
		if !artifact.IsFile(name) {
			rules += "!/" + special.ReplaceAllString(name, `\$0`) + "\n"
		}
	}
	for _, name := range artifact.Paths() {
		if !wanted.Has(name) && (kube.IsYAML(name) || strings.HasSuffix("/"+name, "/Kustomization")) {
			rules += "/" + special.ReplaceAllString(name, `\$0`) + "\n"
		}
	}
	return rules
}

var innermostBraces = regexp.MustCompile(`\{([^{}]*)\}`)

// expandBraces spells out {a,b}, which ignore rules lack.
// Past a sane number of results it stops, and single files make up the rest.
func expandBraces(glob string) []string {
	const most = 100
	var expanded []string
	for queue := []string{glob}; len(queue) > 0 && len(queue)+len(expanded) <= most; queue = queue[1:] {
		at := innermostBraces.FindStringSubmatchIndex(queue[0])
		if at == nil {
			expanded = append(expanded, queue[0])
			continue
		}
		for choice := range strings.SplitSeq(queue[0][at[2]:at[3]], ",") {
			queue = append(queue, queue[0][:at[0]]+choice+queue[0][at[1]:])
		}
	}
	return expanded
}
