package bench

import (
	"fmt"
	"strings"
)

type files = map[string]string

func head(apiVersion, kind, name, namespace string) string {
	text := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n", apiVersion, kind, name)
	if namespace != "" {
		text += "  namespace: " + namespace + "\n"
	}
	return text
}

func repeat(count int, line func(int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i))
	}
	return text.String()
}

func withAgent(repo files, env string) files {
	repo[".gitlab/agents/"+env+"/config.yaml"] = "gitops:\n  manifest_projects:\n    - id: iac/kubernetes\n      paths:\n        - glob: '/manifests/" +
		env + "/**/*.yaml'\n"
	return repo
}

func configMap(name, namespace string) string {
	return head("v1", "ConfigMap", name, namespace) + "data:\n" + repeat(30, func(i int) string { return fmt.Sprintf("  key%d: value of %s number %[1]d\n", i, namespace) })
}

// apps is a repository in which each app has ten files of one object each.
func apps(environments, count int) files {
	repo := files{}
	for e := range environments {
		env := fmt.Sprint("env", e)
		withAgent(repo, env)
		for a := range count {
			app := fmt.Sprint("app", a)
			dir := "manifests/" + env + "/" + app + "/"
			repo[dir+"ns.yaml"] = head("v1", "Namespace", app, "")
			repo[dir+"sa.yaml"] = head("v1", "ServiceAccount", app, "")
			repo[dir+"svc.yaml"] = head("v1", "Service", app, app) + "spec:\n  selector:\n    app: " + app + "\n  ports:\n    - port: 80\n"
			for d := range 3 {
				repo[fmt.Sprintf("%sdeployment%d.yaml", dir, d)] = head("apps/v1", "Deployment", fmt.Sprint(app, "-", d), app) + fmt.Sprintf(
					"spec:\n  replicas: %d\n  selector:\n    matchLabels:\n      app: %s\n  template:\n    metadata:\n      labels:\n        app: %[2]s\n"+
						"    spec:\n      containers:\n        - name: main\n          image: registry.example.com/%[2]s:1.%d.0\n          env:\n", e+1, app, e) +
					repeat(20, func(i int) string {
						return fmt.Sprintf("            - name: VAR_%d\n              value: v%d-%[1]d\n", i, e)
					})
			}
			for c := range 4 {
				repo[fmt.Sprintf("%sconfig%d.yaml", dir, c)] = configMap(fmt.Sprint("config", c), app)
			}
		}
	}
	return repo
}

// flat is one folder of objects without namespaces.
func flat(count int) files {
	repo := withAgent(files{}, "prod")
	for i := range count {
		repo[fmt.Sprintf("manifests/prod/config%d.yaml", i)] = configMap(fmt.Sprint("config", i), "")
	}
	return repo
}

// bundle is one file of CRDs, with a Namespace that must be cut out of it.
func bundle(bytes int) files {
	namespace := head("v1", "Namespace", "operator", "")
	var text strings.Builder
	text.WriteString(namespace)
	for i := 0; text.Len() < bytes; i++ {
		fmt.Fprintf(&text, "---\n%sspec:\n  group: example.com\n  scope: Namespaced\n  names: {kind: Kind%d, plural: kind%[2]ds}\n"+
			"  versions:\n    - name: v1\n      served: true\n      storage: true\n      schema:\n        openAPIV3Schema:\n          type: object\n          properties:\n",
			head("apiextensions.k8s.io/v1", "CustomResourceDefinition", fmt.Sprintf("kind%ds.example.com", i), ""), i)
		text.WriteString(repeat(500, func(field int) string {
			return fmt.Sprintf("            field%d:\n              type: string\n              description: |-\n                What field %[1]d is for,\n"+
				"                at some length.\n", field)
		}))
	}
	return withAgent(files{"manifests/prod/operator/bundle.yaml": text.String(), "manifests/prod/operator/ns.yaml": namespace}, "prod")
}

// small has apps of tiny objects, each in a file of its own, that differ between the environments.
func small(environments, apps, objects int) files {
	repo := files{}
	for e := range environments {
		env := fmt.Sprint("env", e)
		withAgent(repo, env)
		for i := range apps * objects {
			repo[fmt.Sprintf("manifests/%s/app%d/config%d.yaml", env, i/objects, i)] =
				head("v1", "ConfigMap", fmt.Sprint("config", i), "default") + "data:\n  environment: " + env + "\n  level: info\n"
		}
	}
	return repo
}

func oneFile(text string) files {
	return withAgent(files{"manifests/env0/app0/all.yaml": text}, "env0")
}

func wideMap(keys int) files {
	return oneFile(head("v1", "ConfigMap", "config", "") + "data:\n" + repeat(keys, func(i int) string { return fmt.Sprintf("  k%d: v%[1]d\n", i) }))
}

func longFile(objects int) files {
	return oneFile(repeat(objects, func(i int) string {
		return "---\n" + head("v1", "ConfigMap", fmt.Sprint("config", i), "") + "data:\n  a: b\n"
	}))
}
