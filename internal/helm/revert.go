package helm

import (
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// AfterRevert introduces LetGo in a runbook. It takes the environment's name.
const AfterRevert = "The HelmReleases in %s outlive the revert. Once it has reached the cluster, suspend each and then delete it. " +
	"Deleting one that is not suspended uninstalls its release, and one that stays suspended would still be so after a second merge."

// LetGo returns the commands that remove HelmReleases and leave their releases running.
func LetGo[Command ~[]string](helmReleases []manifest.ID) []Command {
	var commands []Command
	for _, id := range helmReleases {
		commands = append(commands, Command(fluxapi.PatchCommand(id, value.Map{"suspend": true})),
			Command{"kubectl", "delete", "helmrelease", id.Name, "--namespace=" + id.Namespace})
	}
	return commands
}
