package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/origin/ci"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// migrationFlags shape a migration. Commands that plan or prove one again take them too.
type migrationFlags struct {
	// failsOnWarnings is set for a command with --strict.
	failsOnWarnings bool

	options      migration.Options
	layout, from string
	// applications is the file that Argo CD's Applications are read from, if any.
	applications string
	// variables are the values of --var, and recorded those that the migration's branch has.
	variables, recorded []string
	flags               *pflag.FlagSet
	isFresh             bool
	// borrowed are the flags with which someone else has accepted a risk.
	borrowed runbook.Flags
}

// addMigrationFlags makes --env also choose the one environment that a command looks at, if chosen is set.
func addMigrationFlags(cmd *cobra.Command, chosen *string) *migrationFlags {
	m := &migrationFlags{options: migration.Options{Environments: map[string]string{}}}
	if chosen != nil {
		cmd.Flags().Var(parse("NAME", func(text string) error {
			*chosen = text[strings.LastIndexByte(text, '=')+1:]
			if *chosen == text {
				return nil
			}
			return m.flags.Lookup("env").Value.Set(text)
		}), "env", "the environment to look at; before the merge, AGENT=NAME also names an agent's")
	}
	m.failsOnWarnings = cmd.Flags().Lookup("strict") != nil
	m.flags = addGroup(cmd, m.define)
	cmd.Flags().BoolVar(&m.isFresh, "fresh", false, "ignore the flags that the migration's branch records")
	return m
}

func (m *migrationFlags) define(flags *pflag.FlagSet) {
	o := &m.options
	addChoice(flags, &m.from, "from", "", "what deploys the repository today", "agent", "argocd", "ci")
	flags.StringArrayVar(&m.variables, "var", nil,
		"give a pipeline's variable the value that it was last deployed with, as `NAME[@JOB]=VALUE` (repeatable)")
	addApplications(flags, &m.applications)
	flags.StringSliceVar(&o.Agents, "agent", nil, "migrate only this `AGENT` (repeatable)")
	flags.Var(parse("[AGENT=]NAME", m.nameEnvironment), "env",
		"name the environment of an agent, or of a cluster of Argo CD or the jobs; "+
			"those with one name share a cluster (repeatable)")
	flags.StringArrayVar((*[]string)(&o.Exclude), "exclude", nil,
		"leave out the files, folders, jobs or Argo CD Applications that this `GLOB` matches (repeatable)")
	flags.Var(parse("NAME=GLOB", func(text string) error {
		name, glob, _ := strings.Cut(text, "=")
		o.Apps = append(o.Apps, migration.App{Name: name, Glob: glob})
		return nil
	}), "app", "make the files or folders that the glob matches one app of this name (repeatable)")
	flags.StringVar(&o.ConfigFrom, "config-from", "",
		"read the agents' configs from this `REV`, if their gitops sections are gone already")
	addAllow(flags, &o.Allow, m.failsOnWarnings)
	addChoice(flags, &m.layout, "layout", "", "move manifests to apps/ and infrastructure/, or leave them",
		"standard", "in-place")
	flags.StringVar(&o.Layout.ClustersDir, "clusters-dir", "clusters", "the `DIR` for the clusters' Kustomizations")
	flags.StringVar(&o.Layout.AppsDir, "apps-dir", "apps", "the `DIR` for apps")
	flags.StringVar(&o.Layout.InfrastructureDir, "infrastructure-dir", "infrastructure",
		"the `DIR` for add-ons and shared Namespaces")
	addFluxVersion(flags, &o.FluxVersion)
	flags.StringVar(&o.SOPSSecret, "sops-secret", "",
		"the `SECRET` in Flux's namespace that holds the key for SOPS files")
	flags.BoolVar(&o.NoPruneProtection, "no-prune-protection", false,
		"let Flux prune Namespaces, volumes, CRDs and Helm releases that leave Git")
	addHelmFlags(flags, &o.Helm)
}

func (m *migrationFlags) nameEnvironment(text string) error {
	at := strings.LastIndexByte(text, '=')
	m.options.Environments[text[:max(at, 0)]] = text[at+1:]
	return migration.Options{Environments: m.options.Environments}.Validate()
}

func addApplications(flags *pflag.FlagSet, file *string) {
	flags.StringVar(file, "applications", "",
		"take Argo CD's Applications from this `FILE`, which holds kubectl's list of them")
}

// resolve asks the clusters that are given for their Applications, unless a file has those.
func (m *migrationFlags) resolve(
	s *session, clusters ...runbook.NamedCluster,
) (origin.Discover, migration.Options, error) {
	o := m.options
	o.Invocation = s.invocation()
	o.Invocation.Migration, o.Invocation.Borrowed = spell(m.flags), m.borrowed
	o.Layout.InPlace = m.layout == "in-place"
	// Only a folder that the user did not choose may give way.
	for name, dir := range map[string]*string{
		"clusters-dir": &o.Layout.ClustersDir, "apps-dir": &o.Layout.AppsDir,
		"infrastructure-dir": &o.Layout.InfrastructureDir,
	} {
		if !m.flags.Changed(name) {
			*dir = ""
		}
	}
	given, err := parseVariables(m.variables)
	recorded, recordErr := parseVariables(m.recorded)
	o.Variables = origin.Variables{Given: given, Clusters: clusters, Recorded: recorded}
	switch {
	case err != nil || recordErr != nil:
		return nil, o, cmp.Or(err, recordErr)
	case m.applications != "" && m.flags.Changed("from") && m.from != "argocd":
		return nil, o, errors.New("--applications is for Argo CD; drop --from " + m.from)
	case m.applications != "":
		listing, err := argocd.Load(m.applications)
		return listing.Discover, o, cmp.Or(o.Validate(), err)
	case m.from == "argocd":
		listing, err := argocd.Ask(s.cmd.Context(),
			lists.Map(clusters, func(named runbook.NamedCluster) runbook.Cluster { return named.Cluster }))
		return listing.Discover, o, cmp.Or(o.Validate(), err)
	case m.from == "ci":
		return ci.Discover, o, o.Validate()
	default:
		return agent.Discover, o, o.Validate()
	}
}

// parseVariables is no part of the flag itself, whose error would quote a refused credential.
func parseVariables(texts []string) ([]origin.Variable, error) {
	var variables []origin.Variable
	for _, text := range texts {
		variable, err := origin.ParseVariable(text)
		if err != nil {
			return nil, err
		}
		variables = append(variables, variable)
	}
	return variables, nil
}
