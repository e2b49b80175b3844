package pipeline

import (
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func (s *shell) kustomize(command *Command, arguments []string) {
	switch {
	case len(arguments) == 1 && arguments[0] == "build":
		s.print(s.build(command, "."))
	case len(arguments) == 2 && arguments[0] == "build":
		s.print(s.build(command, arguments[1]))
	case len(arguments) > 3 && strings.Join(arguments[:3], " ") == "edit set image" &&
		s.setImages(command, arguments[3:]):
	case slices.Contains(arguments, "edit"):
		s.runOpaque(command, Unknown, nil)
		for _, name := range s.name(command, "kustomization.yaml", "kustomization.yml") {
			s.spoil(command, name)
		}
	default:
		s.runOpaque(command, Looks, arguments)
	}
}

// build returns what kustomize would build from a folder.
func (s *shell) build(command *Command, folder string) Content {
	s.name(command, folder)
	built := Content{Source: shorten(s.absolute(folder)), IsBuilt: true, Edited: s.edited()}
	if !s.tree.IsDir(built.Source) {
		built.Unknown = problem(command.Position, "builds %s", s.Holes.Show(built.Source))
	}
	return built
}

// edited returns the files in the repository's folder that the job has written so far.
func (s *shell) edited() map[string]Content {
	edited := map[string]Content{}
	for absolute, contents := range s.files {
		switch name := shorten(absolute); {
		case path.IsAbs(name):
		case len(contents) == 1:
			edited[name] = contents[0]
		default:
			edited[name] = Content{Unknown: problem(s.step.Position, "deletes or puts together %s", name)}
		}
	}
	return edited
}

// setImages follows kustomize edit set image, and reports whether it could.
func (s *shell) setImages(command *Command, arguments []string) bool {
	names := s.name(command, "kustomization.yaml", "kustomization.yml")
	if len(names) != 1 {
		return false
	}
	contents := slices.Clone(s.read(command.Position, names[0]))
	if len(contents) != 1 || contents[0].Unknown != nil {
		return false
	}
	decoded, _, err := yamledit.Decode([]byte(contents[0].Text))
	images := value.At[value.List](decoded, "images")
	for _, argument := range arguments {
		name, reference, isRenamed := strings.Cut(argument, "=")
		if !isRenamed {
			reference = name
		}
		image := s.splitImage(reference)
		if !isRenamed {
			name = image.Name
		}
		name, isSettled := s.Holes.settled(name)
		if !isSettled || image.Tag+image.Digest == "" {
			return false
		}
		images = append(lists.Reject(images, func(old value.Value) bool {
			return value.At[string](old, "name") == name
		}), image.Override(name))
	}
	text, encodeErr := yamledit.Encode(value.With(value.At[value.Map](decoded), images, "images"))
	if err != nil || encodeErr != nil {
		return false
	}
	command.Role, contents[0].Text = Edits, string(text)
	s.write(command, names[0], contents)
	return true
}

// splitImage also finds the tag within a variable that holds a whole image.
func (s *shell) splitImage(reference string) kube.Image {
	whole := s.Holes.of(reference)
	if whole == nil || !whole.IsKnown || whole.shell != "${"+whole.Name+"}" {
		return kube.ParseImage(reference)
	}
	image, tag := kube.ParseImage(whole.Value), *whole
	if image.Tag != "" && image.Digest == "" {
		tag.Value, tag.shell = image.Tag, "${"+whole.Name+"##*:}"
		image.Tag = s.Holes.add(tag)
	}
	return image
}
