package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	prodConfig = ".gitlab/agents/prod/config.yaml"
	// ownManifests is a config that deploys the folder k8s.
	ownManifests = "gitops:\n  manifest_projects:\n    - id: " + lab.ProjectPath + "\n      paths:\n        - glob: k8s/**/*.yaml\n"
	firstImage   = ".spec.template.spec.containers[0].image"
)

// deployment has no namespace.
func deployment(name, image string) string {
	return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata:
  name: %[1]s
spec:
  replicas: 1
  selector:
    matchLabels:
      app: %[1]s
  template:
    metadata:
      labels:
        app: %[1]s
    spec:
      containers:
        - name: %[1]s
          image: %[2]s
`, name, image)
}

// configMap has no namespace.
func configMap(name string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\ndata:\n  key: value\n"
}

// giveDeployToken runs the runbook's step for another project.
func giveDeployToken(l *lab.Lab, migration lab.Report) {
	command := migration.Command("kubectl", "create", "secret")
	for i, word := range command {
		command[i] = strings.NewReplacer("DEPLOY_USER", "deployer", "DEPLOY_TOKEN", gitlabtest.ReadToken).Replace(word)
	}
	l.Run(command...)
}

// requireAbsent ends the test if any namespace has an object of this name.
func requireAbsent(t *testing.T, l *lab.Lab, name string) {
	t.Helper()
	for live := range l.Snapshot() {
		if strings.HasSuffix(live, "/"+name) {
			t.Fatalf("%s is deployed", live)
		}
	}
}
