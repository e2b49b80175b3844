package migrate_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/migrate"
)

func ExampleRun() {
	repository := fstest.MapFS{
		".gitlab/agents/prod/config.yaml": {Data: []byte("gitops: {manifest_projects: [{paths: [{glob: /k8s/**/*.yaml}]}]}\n")},
		"k8s/web/settings.yaml":           {Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\n")},
	}
	result, err := migrate.Run(context.Background(), repository, migrate.Options{})
	if err != nil {
		log.Fatal(err, result.Findings)
	}
	for _, c := range result.Changes {
		fmt.Println(c.Action, c.Path)
	}
	// Output:
	// modify .gitlab/agents/prod/config.yaml
	// add apps/prod/web/kustomization.yaml
	// move apps/prod/web/settings.yaml
	// add clusters/prod/web.yaml
	// add k8s/MIGRATED.yaml
}
