package api

import (
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Tool is what renders a source. The values are those of status.sourceType.
type Tool string

// The tools.
const (
	HelmTool      Tool = "Helm"
	KustomizeTool Tool = "Kustomize"
	DirectoryTool Tool = "Directory"
	PluginTool    Tool = "Plugin"
)

// Source is spec.source, or an item of spec.sources.
type Source struct {
	RepoURL, Path, Chart, Ref, TargetRevision string
	Helm                                      Helm
	Kustomize                                 Kustomize
	Directory                                 Directory
	Plugin                                    Plugin

	written value.Map
}

// Helm is a source's settings for that tool.
type Helm struct {
	ReleaseName, Namespace, Values, KubeVersion string
	ValueFiles                                  []string
	APIVersions                                 []string `key:"apiVersions"`
	ValuesObject                                value.Map
	Parameters                                  []Parameter
	FileParameters                              value.List
	IgnoreMissingValueFiles, PassCredentials    bool
	SkipSchemaValidation                        bool
	SkipCRDs                                    bool    `key:"skipCrds"`
	Unknown                                     Unknown `key:",remain"`
}

// Parameter is one --set.
type Parameter struct {
	Name, Value string
	ForceString bool
}

// Kustomize is a source's settings for that tool.
type Kustomize struct {
	Namespace, NamePrefix, NameSuffix string
	CommonLabels, CommonAnnotations   value.Map
	Images                            []string
	Patches                           value.List
	Replicas                          []struct {
		Name string
		// Count is a number, or a string that holds one.
		Count value.Value
	}
	Unknown Unknown `key:",remain"`
}

// Directory is a source's settings for plain manifests.
type Directory struct {
	Recurse          bool
	Include, Exclude string
}

// Plugin names the one that renders a source.
type Plugin struct {
	Name    string
	Unknown Unknown `key:",remain"`
}

// ReadSource drops the empty settings of a tool, as Argo CD does before it chooses one.
// With an error, the result still has the fields that could be read.
func ReadSource(written value.Map) (Source, error) {
	kept := value.Map{}
	for key, val := range written {
		if !IsZero(val) || key == "plugin" && val != nil {
			kept[key] = val
		}
	}
	return decodeSource(kept)
}

func decodeSource(written value.Map) (Source, error) {
	source, err := Decode[Source](written)
	source.written = written
	if err == nil {
		_, err = Decode[struct {
			Kustomize struct{ CommonLabels, CommonAnnotations map[string]string }
		}](written)
	}
	return source, err
}

// Tools returns those that the source has settings for.
func (s Source) Tools() []Tool {
	return lists.Filter([]Tool{HelmTool, KustomizeTool, DirectoryTool, PluginTool}, func(tool Tool) bool {
		return s.written[strings.ToLower(string(tool))] != nil
	})
}

// TargetBranch returns the targetRevision, which may also be a tag or a commit, or "" for the default branch.
func (s Source) TargetBranch() string {
	if s.TargetRevision == "HEAD" || strings.Contains(s.TargetRevision, "{{") {
		return ""
	}
	return strings.TrimPrefix(s.TargetRevision, "refs/heads/")
}

// IsRepositoryChart reports whether it is a chart in a Helm repository or a registry.
func (s Source) IsRepositoryChart() bool {
	return s.Chart != "" || strings.HasPrefix(s.RepoURL, "oci://")
}
