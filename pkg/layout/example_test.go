package layout_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func ExampleNew() {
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
	for _, app := range plan.Environments[0].Apps {
		fmt.Println(app.File, "builds", app.Dir, "with", app.Objects[0].ID())
	}
	// Output: clusters/prod/roles.yaml builds apps/prod/roles with ClusterRole viewer
}
