package fluxgen_test

import (
	"fmt"
	"io/fs"
	"log"
	"regexp"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/fluxgen"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func ExampleGenerate() {
	text := []byte("apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: viewer\n")
	repository := fstest.MapFS{"k8s/roles/viewer.yaml": {Data: text}}
	file, err := manifest.Parse("k8s/roles/viewer.yaml", text)
	if err != nil {
		log.Fatal(err)
	}
	source := layout.Source{DefaultNamespace: "shop", Files: []layout.File{{Content: file, Objects: file.Objects, Root: "k8s"}}}
	plan, _, err := layout.New(layout.Input{Tree: repository, Clusters: []layout.Cluster{{Name: "prod", Sources: []layout.Source{source}}}})
	if err != nil {
		log.Fatal(err)
	}
	changes, _, err := fluxgen.Generate(repository, plan, fluxgen.Options{})
	if err != nil {
		log.Fatal(err)
	}
	migrated, err := changes.Apply(repository)
	if err != nil {
		log.Fatal(err)
	}
	kustomization, err := fs.ReadFile(migrated, "clusters/prod/roles.yaml")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(regexp.MustCompile(`(?:adopted-from|timeout): \w+`).FindAllString(string(kustomization), -1))
	// Output: [adopted-from: agentk timeout: 10m]
}
