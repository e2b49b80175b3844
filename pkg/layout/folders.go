package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/kustomize/api/konfig"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// claimAppDirs gives each app the folder for its kustomization.yaml.
func (p *planner) claimAppDirs() {
	users := map[string]int{}
	for _, c := range p.clusters {
		p.requireFolder(c.Dir)
		if bridge := c.Flux.Bridge; bridge != nil {
			p.claimed.Insert(bridge.Dir)
			c.heldDir = p.claimDir(bridge.Dir, "held", "")
		}
		for _, a := range c.apps {
			users[a.folder]++
		}
	}
	for _, c := range p.clusters {
		for _, a := range c.apps {
			if a.Remote != nil {
				continue
			}
			own := ""
			if users[a.folder] == 1 && p.canHoldKustomization(a.folder) && c.scansTheSame(a) {
				own = a.folder
			}
			if p.Options.InPlace && own != "" {
				a.Dir = own
				p.claimed.Insert(own)
				continue
			}
			top := p.Options.AppsDir
			if a.infrastructure || a.parent != nil && a.parent.infrastructure {
				top = p.Options.InfrastructureDir
			}
			a.Dir = p.claimDir(path.Join(top, c.Name), a.Name, own)
		}
	}
}

func (p *planner) canHoldKustomization(dir string) bool {
	if dir == "" || dir == "." || p.claimed.Has(dir) ||
		p.Pinned(path.Join(dir, konfig.DefaultKustomizationFileName())) {
		return false
	}
	return !slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool {
		return p.exists(path.Join(dir, name))
	})
}

// scansTheSame reports whether an app's old folder is harmless to Flux without a kustomization.yaml.
// When the merge is reverted, Flux scans that folder once, prunes what the scan misses and deploys what it adds.
func (c *cluster) scansTheSame(a *app) bool {
	unseen := sets.Set[string]{}
	for _, name := range c.tree.Under(a.folder) {
		if slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name)) {
			return false
		}
		if kube.IsYAML(name) {
			unseen.Insert(name)
		}
	}
	same, scanned := true, sets.Set[manifest.ID]{}
	for _, f := range c.files {
		if !unseen.Has(f.Content.Path) || f.home != a {
			continue
		}
		delete(unseen, f.Content.Path)
		if f.Differs || f.IsOverridden || !f.Content.Portable() || len(f.objects) != len(f.Content.Objects) {
			return false
		}
		for _, o := range f.objects {
			if scanned.Has(o.written.ID()) {
				return true // The scan fails to build, which harms nothing.
			}
			scanned.Insert(o.written.ID())
			same = same && o.app == a && value.Equal(withoutHarmlessEdits(o.Object), withoutHarmlessEdits(o.written))
		}
	}
	return same && len(unseen) == 0 && len(scanned) == len(a.objects)
}

// withoutHarmlessEdits drops what a revert may lose: Flux refuses an object without its namespace,
// and prunes only what is not there.
func withoutHarmlessEdits(object manifest.Object) value.Map {
	return object.Without("metadata", "namespace").Without("metadata", "annotations", kube.FluxPrune).Fields
}

// claimDir returns a folder in parent that is new, or is own.
func (p *planner) claimDir(parent, name, own string) string {
	p.requireFolder(parent)
	dir := path.Join(parent, naming.Free(name, func(name string) bool {
		dir := path.Join(parent, name)
		return !p.claimed.Has(dir) && (dir == own || !p.exists(dir))
	}))
	p.claimed.Insert(dir)
	return dir
}

// requireFolder blocks when a file stands where a folder is needed.
func (p *planner) requireFolder(dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		if _, isFile := p.tree.Entry(dir); isFile {
			p.findings.Add(finding.FolderInUse.At(finding.Position{File: dir},
				"The layout needs a folder here, but this is a file, link or submodule."))
		}
	}
}

// claimFile returns the preferred path, or a name like it, that overwrites nothing but from.
func (p *planner) claimFile(from, preferred string) string {
	extension := path.Ext(preferred)
	if other := strings.TrimSuffix(preferred, extension) + "-2" + extension; p.Hidden(preferred) && !p.Hidden(other) {
		name := p.claimFile("", other)
		p.findings.Add(finding.PathChosen.At(finding.Position{File: cmp.Or(from, name)},
			"Flux leaves out files called %s, so %s is used.", path.Base(preferred), name))
		return name
	}
	name := naming.Free(strings.TrimSuffix(path.Base(preferred), extension), func(stem string) bool {
		name := path.Join(path.Dir(preferred), stem+extension)
		return !p.claimed.Has(name) && (name == from || !p.exists(name)) &&
			!slices.Contains(konfig.RecognizedKustomizationFileNames(), stem+extension)
	})
	name = path.Join(path.Dir(preferred), name+extension)
	p.claimed.Insert(name)
	return name
}

func (p *planner) exists(name string) bool {
	_, isEntry := p.tree.Entry(name)
	return isEntry || p.tree.IsDir(name)
}

// moveReadmes sends each README after the files that it describes.
func (p *planner) moveReadmes() {
	homes := map[string]*app{}
	for _, c := range p.clusters {
		for _, a := range c.apps {
			if homes[a.folder] == nil {
				homes[a.folder] = a
			}
		}
	}
	// A README above several apps describes them all, and stays.
	aboveApps := sets.New(".")
	for folder := range homes {
		for dir := path.Dir(folder); !aboveApps.Has(dir); dir = path.Dir(dir) {
			aboveApps.Insert(dir)
		}
	}
	for _, name := range p.tree.Paths() {
		if !isReadme(name) || !p.tree.IsFile(name) || p.Pinned(name) {
			continue
		}
		folder := path.Dir(name)
		for homes[folder] == nil && folder != "." {
			folder = path.Dir(folder)
		}
		if a := homes[folder]; a != nil && !aboveApps.Has(folder) && a.movedTo != "" && a.movedTo != folder {
			p.plan.Files = append(p.plan.Files,
				Placement{From: name, To: p.claimFile(name, path.Join(a.movedTo, filetree.Rel(folder, name)))})
			p.plan.Removed = append(p.plan.Removed, name)
		}
	}
}

func isReadme(name string) bool {
	stem, extension, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return stem == "readme" && !slices.Contains([]string{"yaml", "yml", "json"}, extension)
}
