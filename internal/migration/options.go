package migration

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Options are the user's choices.
type Options struct {
	Layout layout.Options
	// Agents limits the run to these. Environments maps an agent to the name of its environment.
	Agents       []string
	Environments map[string]string
	Apps         Apps
	Exclude      origin.Globs
	Allow        []finding.Code
	// FluxVersion overrides what the repository says.
	FluxVersion *fluxapi.Version
	SOPSSecret  string
	Helm        helm.Options
	// NoPruneProtection lets Flux prune the objects that hold data.
	NoPruneProtection bool
	// NoRewrite leaves the files that name a moved path as they are.
	NoRewrite bool
	// ConfigFrom is a revision whose agent configs count.
	ConfigFrom string
	Variables  origin.Variables
	// Invocation is the run that the printed commands are made from.
	Invocation runbook.Invocation
	// Server, if set, says how flux bootstrap fits the project. It is called only when that is needed.
	Server func() workspace.Bootstrap
	// Tips, if set, returns where the migration's branch stands today. It is given the branch's usual name.
	Tips func(ctx context.Context, branch string) ([]*git.Commit, error)
	// Announce, if set, is told what the run is doing, from any goroutine.
	Announce func(doing string)
}

func (o Options) announce(doing string) {
	if o.Announce != nil {
		o.Announce(doing)
	}
}

// Validate refuses the choices that no repository could satisfy.
func (o Options) Validate() error {
	dirs := o.Layout.WithDefaults()
	for _, dir := range []string{dirs.ClustersDir, dirs.AppsDir, dirs.InfrastructureDir} {
		if !fs.ValidPath(dir) || dir == "." || strings.Contains(dir, `\`) {
			return fmt.Errorf("%q is not a folder inside the repository; write it like deploy/apps", dir)
		}
	}
	if filetree.Within(dirs.AppsDir, dirs.ClustersDir) || filetree.Within(dirs.InfrastructureDir, dirs.ClustersDir) {
		return errors.New(
			"--apps-dir and --infrastructure-dir must be outside --clusters-dir, all of which Flux applies")
	}
	if o.SOPSSecret != "" && len(validation.IsDNS1123Subdomain(o.SOPSSecret)) > 0 {
		return errors.New("--sops-secret takes the name of a Secret, such as sops-age")
	}
	patterns := slices.Clone(o.Exclude)
	for _, app := range o.Apps {
		if len(validation.IsDNS1123Label(app.Name)) > 0 || app.Glob == "" {
			return errors.New("--app takes NAME=GLOB, and the name has only lower-case letters, digits and dashes")
		}
		patterns = append(patterns, app.Glob)
	}
	for _, glob := range patterns {
		if err := globs.Check(glob + "/**"); err != nil {
			return fmt.Errorf("the glob %s is refused because %w; give several simpler ones", glob, err)
		}
	}
	for _, name := range o.Environments {
		if len(validation.IsDNS1123Label(name)) > 0 {
			return errors.New("an environment's name has only lower-case letters, digits and dashes")
		}
	}
	return nil
}
