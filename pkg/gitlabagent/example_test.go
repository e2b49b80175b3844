package gitlabagent_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func ExampleReadAgents() {
	repository := fstest.MapFS{
		".gitlab/agents/prod/config.yaml": {Data: []byte("gitops: {manifest_projects: [{default_namespace: shop}]}\n")},
		"web.yaml":                        {Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\n")},
	}
	agents, err := gitlabagent.ReadAgents(repository)
	if err != nil {
		log.Fatal(err)
	}
	selection, err := agents[0].Entries[0].Read(repository, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, object := range selection.Objects(manifest.Scopes{}) {
		fmt.Println(agents[0].Name, "applies", object.ID(), "from", object.Position)
	}
	// Output: prod applies ConfigMap shop/web from web.yaml:1
}
