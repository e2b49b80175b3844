package layout

import (
	"path"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// placeSpecial handles a file that is not an ordinary one of this branch, and reports whether it was.
func (c *cluster) placeSpecial(f *file) bool {
	switch {
	case f.source.Remote != nil:
		c.useRemoteFile(f)
	case f.Built:
		c.useBuild(f)
	case f.Generated:
		c.placeGenerated(f)
	default:
		return false
	}
	return true
}

// useRemoteFile has an app read a file where it is. Flux scans for such files, so only a patch can change one.
func (c *cluster) useRemoteFile(f *file) {
	for _, p := range c.cut(f) {
		name := f.Content.Path
		p.app.Overrides = f.Overrides
		switch {
		case len(p.objects) == 0 && !f.Unread:
			continue
		case !kube.IsYAML(name) && !f.Built:
			c.findings.Add(finding.NeedsEdit.At(p.objects[0].Position,
				"This file cannot be edited here, "+
					"but Flux reads only files that end in .yaml or .yml from another source.").About(p.objects[0].id))
		default:
			p.requireUsableUnedited()
		}
		if len(p.app.Resources) == 0 {
			p.app.Dir = f.Root
		}
		for !filetree.Within(f.Root, p.app.Dir) {
			p.app.Dir = path.Dir(p.app.Dir)
		}
		p.app.Resources = append(p.app.Resources, name)
		p.patch(Placement{})
	}
}

// useBuild has an app include a kustomization. Overrides get a layer of their own, below the app's patches.
func (c *cluster) useBuild(f *file) {
	for _, p := range c.cut(f) {
		p.requireUsableUnedited()
		dir := f.Content.Path
		if len(f.Overrides) > 0 {
			layer := Folder{
				Dir: c.claimDir(p.app.Dir, "overrides", ""), Resources: []string{dir}, Overrides: f.Overrides,
			}
			c.plan.Bases = append(c.plan.Bases, layer)
			dir = layer.Dir
		}
		p.app.Resources = append(p.app.Resources, dir)
		p.patch(Placement{})
	}
}

func (c *cluster) placeGenerated(f *file) {
	for _, p := range c.cut(f) {
		to := c.claimFile("", path.Join(p.app.Dir, f.Content.Path))
		p.app.Resources = append(p.app.Resources, to)
		c.plan.Files = append(c.plan.Files, Placement{To: to, Content: f.Content, Objects: storedObjects([]piece{p})})
	}
}
