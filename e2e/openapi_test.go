package e2e

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/discovery"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	openAPITable  = "../internal/kube/validate/openapi.txt"
	openAPIHeader = "# What Go's types leave unsaid, from a real API server's /openapi/v3. Do not edit:\n" +
		"# UPDATE=1 make e2e ARGS='-run TestTheOpenAPITable'\n"
)

func TestTheOpenAPITableIsTheServers(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{"README.md": "Unused.\n"}))
	schemas, kinds := readOpenAPI(t, l)
	lines := map[string][]string{}
	for _, kind := range kinds {
		schemas.tabulate(kind, lines)
	}
	table := openAPIHeader + strings.Join(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(lines))...))), "")
	if os.Getenv("UPDATE") != "" {
		must(t, os.WriteFile(openAPITable, []byte(table), 0o644))
	}
	committed, err := os.ReadFile(openAPITable)
	must(t, err)
	requireEqual(t, openAPITable, string(committed), table)
}

type openAPISchema struct {
	Ref                  string `json:"$ref"`
	AllOf                []openAPISchema
	Items                *openAPISchema
	AdditionalProperties *openAPISchema
	Properties           map[string]openAPISchema
	Required, Enum       []string
	Default              json.RawMessage
	ListType             string   `json:"x-kubernetes-list-type"`
	ListKeys             []string `json:"x-kubernetes-list-map-keys"`
}

// target names the type that a field holds, alone or in a list or map.
func (s openAPISchema) target() string {
	switch inner := cmp.Or(s.Items, s.AdditionalProperties); {
	case inner != nil:
		return inner.target()
	case len(s.AllOf) > 0:
		return s.AllOf[0].target()
	default:
		return path.Base(s.Ref)
	}
}

type openAPISchemas map[string]openAPISchema

// readOpenAPI returns all types, and the names of the kinds that can be applied.
func readOpenAPI(t *testing.T, l *lab.Lab) (schemas openAPISchemas, kinds []string) {
	t.Helper()
	client, err := discovery.NewDiscoveryClientForConfig(l.RESTConfig())
	must(t, err)
	groups, err := client.OpenAPIV3().Paths()
	must(t, err)
	schemas = openAPISchemas{}
	for name, group := range groups {
		if !strings.HasPrefix(path.Base(name), "v") || strings.Contains(name, "apiregistration") {
			continue // client-go has no type for an APIService.
		}
		text, err := group.Schema("application/json")
		must(t, err)
		var document struct {
			Components struct{ Schemas openAPISchemas }
			Paths      map[string]struct {
				Patch struct {
					Responses map[string]struct {
						Content map[string]struct{ Schema openAPISchema }
					}
				}
			}
		}
		must(t, json.Unmarshal(text, &document))
		maps.Copy(schemas, document.Components.Schemas)
		for url, operations := range document.Paths {
			if strings.HasSuffix(url, "{name}") {
				kinds = append(kinds, operations.Patch.Responses["200"].Content["application/json"].Schema.target())
			}
		}
	}
	return schemas, kinds
}

// tabulate adds the lines of a type and of all that it holds, apart from a status.
func (all openAPISchemas) tabulate(name string, lines map[string][]string) {
	schema, exists := all[name]
	if _, done := lines[name]; done || !exists {
		return
	}
	lines[name] = nil
	steps := strings.Split(name, ".")
	short := steps[len(steps)-3] + "/" + steps[len(steps)-2] + "." + steps[len(steps)-1]
	for key, field := range schema.Properties {
		if _, isKind := schema.Properties["metadata"]; isKind && key == "status" {
			continue
		}
		all.tabulate(field.target(), lines)
		facts := all.facts(field)
		if slices.Contains(schema.Required, key) {
			facts = append(facts, "required")
		}
		if len(facts) > 0 {
			lines[name] = append(lines[name], short+"."+key+"\t"+strings.Join(facts, "\t")+"\n")
		}
	}
}

func (all openAPISchemas) facts(field openAPISchema) []string {
	var facts []string
	if values := cmp.Or(field.Items, &field).Enum; len(values) > 0 {
		facts = append(facts, "enum="+strings.Join(values, ","))
	}
	if field.ListType == "set" {
		facts = append(facts, "set")
	}
	keys := slices.Clone(field.ListKeys)
	for i, key := range keys {
		if fallback := strings.Trim(string(all[field.target()].Properties[key].Default), `"0`); fallback != "" {
			keys[i] += ":" + fallback
		}
	}
	if len(keys) > 0 {
		facts = append(facts, "keys="+strings.Join(keys, ","))
	}
	return facts
}
