package api

import (
	"cmp"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Set is an ApplicationSet's spec.
type Set struct {
	Generators        []Generator
	Template          value.Map
	GoTemplate        bool
	GoTemplateOptions []string
	Strategy          struct{ Type string }
	SyncPolicy        struct {
		ApplicationsSync            string
		PreserveResourcesOnDeletion bool
	}
	// These do not change which Applications there are.
	PreservedFields, ApplyNestedSelectors value.Value
	Unknown                               Unknown `key:",remain"`
}

// Generator gives the parameters of Applications.
type Generator struct {
	List          *ListGenerator
	Git           *GitGenerator
	Matrix, Merge *struct{ Generators []Generator }
	Selector      value.Value
	Unknown       Unknown `key:",remain"`
}

// ListGenerator has its parameters written out.
type ListGenerator struct {
	Elements     []value.Map
	ElementsYaml string
	Template     value.Value
}

// GitGenerator has one set of parameters for each folder or file that it matches.
type GitGenerator struct {
	RepoURL, Revision, PathParamPrefix string
	Directories, Files                 []Pattern
	Values, Template                   value.Value
}

// Pattern matches paths in Git.
type Pattern struct {
	Path    string
	Exclude bool
}

// ReadSet reads an ApplicationSet. With an error, the result still has the fields that could be read.
func ReadSet(object manifest.Object) (Set, error) { return Decode[Set](object.Fields["spec"]) }

// GitGenerators finds those at any depth, as within a matrix.
func GitGenerators(generators []Generator) []GitGenerator {
	var found []GitGenerator
	for _, generator := range generators {
		if generator.Git != nil {
			found = append(found, *generator.Git)
		}
		if nesting := cmp.Or(generator.Matrix, generator.Merge); nesting != nil {
			found = append(found, GitGenerators(nesting.Generators)...)
		}
	}
	return found
}

// Source returns the revision that the generator reads, as a source of one of its folders.
func (g GitGenerator) Source(dir string) Source {
	return Source{RepoURL: g.RepoURL, TargetRevision: g.Revision, Path: dir}
}
