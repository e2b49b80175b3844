package ci

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
)

// planScript decides which steps of a job go. A step goes whole or stays whole.
func (c *conversion) planScript(j *job) *obstacle {
	scratch, moving := c.scratchFiles(), c.movingFiles()
	isScratch := func(name string) bool { return slices.Contains(scratch, name) }
	for _, step := range j.Steps {
		prepares := slices.ContainsFunc(step.Commands, func(command *pipeline.Command) bool {
			return command.Role == pipeline.Edits && slices.ContainsFunc(command.Writes, isScratch)
		})
		takesOver := slices.ContainsFunc(c.actions, func(a *action) bool { return a.step == step })
		isLook := !step.Has(pipeline.Edits, pipeline.ChangesFolder, pipeline.ChoosesContext, pipeline.Prepares,
			pipeline.Deploys, pipeline.Commits, pipeline.Unknown)
		switch {
		case prepares || takesOver:
			if failure := c.checkRemoval(step, isScratch); failure != nil {
				return failure
			}
			c.remove(step)
		case isLook && names(step, slices.Concat(moving, scratch)):
			c.remove(step)
		}
	}
	c.removeIdleFolders(j, moving)
	return cmp.Or(c.checkKept(j), c.keepAccess(j))
}

func (c *conversion) remove(step *pipeline.Step) { c.replace[step] = slices.Clip(c.replace[step]) }

func (c *conversion) removes(step *pipeline.Step) bool {
	_, isRemoved := c.replace[step]
	return isRemoved
}

// scratchFiles returns those that the job writes in order to deploy them.
func (c *conversion) scratchFiles() []string {
	var written []string
	for _, a := range c.actions {
		for _, f := range a.files {
			written = append(written, f.Through...)
		}
		if a.release != nil {
			written = append(written, lists.FlatMap(a.release.Values, func(v pipeline.Content) []string {
				return v.Through
			})...)
		}
	}
	return written
}

// movingFiles returns the manifests that may get another path.
func (c *conversion) movingFiles() []string {
	var moving []string
	for _, a := range c.actions {
		for _, f := range c.files[a] {
			if !f.IsBuilt {
				moving = append(moving, f.Source)
			}
		}
	}
	return moving
}

// names reports whether a step names one of some files, or a folder above one.
func names(step *pipeline.Step, files []string) bool {
	return slices.ContainsFunc(step.Commands, func(command *pipeline.Command) bool {
		return slices.ContainsFunc(command.Names, func(name string) bool {
			return name != "." && holdsAny(name, files)
		})
	})
}

func holdsAny(folder string, files []string) bool {
	return slices.ContainsFunc(files, func(name string) bool { return filetree.Within(name, folder) })
}

// checkRemoval makes sure that a step does nothing but what Flux takes over.
func (c *conversion) checkRemoval(step *pipeline.Step, isScratch func(string) bool) *obstacle {
	if step.Section == pipeline.AfterScript {
		return obstacleAt(step.Position, "move that to its script", "deploys in after_script, where it cannot fail")
	}
	for _, command := range step.Commands {
		isTaken := slices.ContainsFunc(c.actions, func(a *action) bool { return a.Command == command })
		switch command.Role {
		case pipeline.Looks, pipeline.ChoosesContext:
			isTaken = true
		case pipeline.ChangesFolder:
			isTaken = command.IsNested
		case pipeline.Edits:
			// A sed over a whole folder may also reach files that nothing applies.
			isTaken = command.Program == "sed" || lists.Every(command.Writes, isScratch)
		default:
		}
		if !isTaken {
			return obstacleAt(command.Position, "make that a command of its own in the job's script",
				"runs %s in one step with its deploy, and Flux cannot do that for it", command.Program)
		}
	}
	return nil
}

// removeIdleFolders drops each cd to a folder of manifests, unless a later command may need to be there.
func (c *conversion) removeIdleFolders(j *job, moving []string) {
	isNeeded := false
	for _, step := range slices.Backward(j.Steps) {
		if c.removes(step) {
			continue
		}
		for _, command := range step.Commands {
			isChange := command.Role == pipeline.ChangesFolder && !command.IsNested
			switch {
			case isChange && !isNeeded && len(step.Commands) == 1:
				if holdsAny(command.Folder, moving) || command.Folder == "" {
					c.remove(step)
				}
			case isChange:
				c.folders, isNeeded = append(c.folders, command.Folder), true
			case command.Role == pipeline.Unknown || len(command.Names)+len(command.Writes) > 0:
				isNeeded = true
			}
		}
	}
}

// checkKept makes sure that the steps which stay still do what they did.
func (c *conversion) checkKept(j *job) *obstacle {
	var scratch []string
	for _, step := range lists.Filter(j.Steps, c.removes) {
		scratch = append(scratch, lists.FlatMap(step.Commands, func(c *pipeline.Command) []string {
			return c.Writes
		})...)
	}
	first, last := slices.Index(j.Steps, c.actions[0].step), slices.Index(j.Steps, c.last)
	for i, step := range j.Steps {
		if c.removes(step) {
			continue
		}
		for _, command := range step.Commands {
			switch {
			case command.Role == pipeline.Unknown && first < i && i < last:
				return obstacleAt(command.Position, "deploy what comes before and after it in two jobs",
					"runs %s between two deploys, which Flux would make at once", command.Program)
			case slices.ContainsFunc(command.Names, func(name string) bool { return slices.Contains(scratch, name) }):
				return obstacleAt(command.Position, "take that command out",
					"gives %s a file that it has edited for its deploy", command.Program)
			}
		}
	}
	return nil
}

// keepAccess chooses the cluster again where a step that goes has done so.
func (c *conversion) keepAccess(j *job) *obstacle {
	deploy := c.actions[0].Deploy
	isChoiceLost := slices.ContainsFunc(c.actions, func(a *action) bool { return a.Deploy.NamesContext }) ||
		slices.ContainsFunc(j.Steps, func(s *pipeline.Step) bool {
			return c.removes(s) && s.Has(pipeline.ChoosesContext)
		})
	var commands []string
	kubeconfig, hasKubeconfig := j.Holes.Word(deploy.Kubeconfig)
	if deploy.Kubeconfig != "" {
		commands = append(commands, "export KUBECONFIG="+kubeconfig)
	}
	context, hasContext := j.Holes.Word(deploy.Context)
	if isChoiceLost {
		commands = append(commands, "kubectl config use-context "+context)
	}
	if !hasKubeconfig || isChoiceLost && !hasContext {
		return obstacleAt(c.actions[0].Position, "choose it in the job's own script",
			"chooses its cluster by a value that only another script has")
	}
	first := c.actions[0].step
	c.replace[first] = slices.Concat(commands, c.replace[first])
	return nil
}
