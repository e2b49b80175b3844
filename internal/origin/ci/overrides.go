package ci

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// writeOverrides gives an app's kustomization.yaml a marked line for each value that jobs write into its objects.
func (r *reader) writeOverrides(w *write.Writer, tree *filetree.Tree, environment string, app layout.App) {
	var images, patches []value.Map
	var comments []yamledit.Comment
	for _, m := range r.marks {
		for _, p := range m.places {
			object, isHere := lists.Find(app.Objects, func(o manifest.Object) bool { return o.ID() == p.Object })
			switch {
			case !isHere || p.environment != environment:
			case app.Remote != nil:
				w.Findings.Add(finding.JobDeploys.At(object.Position,
					"A job writes %s, which Flux will own and put back. It cannot be converted, since that object is "+
						"in another project or revision.", p.Object).WithFix("have the job commit its value there"))
			case m.image == nil:
				patches = append(patches, patchFor(p, object, app))
			case !slices.ContainsFunc(images, func(image value.Map) bool { return image["name"] == m.image.name }):
				steps := []string{"images", strconv.Itoa(len(images)), "newTag"}
				comments = append(comments, yamledit.Comment{Path: steps, After: origin.MarkComment + m.name})
				images = append(images, kube.ParseImage(p.Value).Override(m.image.name))
			}
		}
	}
	if len(images)+len(patches) == 0 {
		return
	}
	name := path.Join(app.Dir, write.KustomizationFile)
	text := w.EditKustomization(tree, name, func(k value.Map) value.Map {
		return write.Append(write.Append(k, patches, "patches"), images, "images")
	})
	w.Changes.Write(name, yamledit.Annotate(text, comments))
}

// restartPatch sets nothing while its value is null, so that adoption restarts nothing.
const restartPatch = `apiVersion: %s
kind: %s
metadata:
  name: %s
spec:
  template:
    metadata:
      annotations:
        %s: null %s
`

func patchFor(p *place, object manifest.Object, app layout.App) value.Map {
	id, comment := object.ID(), origin.MarkComment+p.Mark
	isAmbiguous := slices.ContainsFunc(app.Objects, func(other manifest.Object) bool {
		return other.ID() != id && other.ID().Kind == id.Kind && other.ID().Name == id.Name
	})
	text := fmt.Sprintf(restartPatch, object.APIVersion(), id.Kind, yamledit.Quote(id.Name), restartAnnotation, comment)
	if !p.field.isRestart() {
		text = ""
		// A test makes the build fail, should another item take this one's place in its list.
		for i := range p.Path {
			steps := kube.Below(p.Path[:i], "name")
			if _, isItem := value.Get(object.Fields, p.Path[:max(i-1, 0)]...).(value.List); isItem &&
				object.Text(steps...) != "" && !slices.Equal(steps, p.Path) {
				text += operation("test", steps, object.Text(steps...)) + "\n"
			}
		}
		text += operation("replace", p.Path, p.Value) + " " + comment + "\n"
	}
	return value.Map{"target": write.Target(id, isAmbiguous), "patch": text}
}

func operation(op string, steps []string, text string) string {
	return fmt.Sprintf("- op: %s\n  path: %s\n  value: %s",
		op, yamledit.Quote(fields.Pointer(steps)), yamledit.Quote(text))
}
