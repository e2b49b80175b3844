gitops:
  manifest_projects:
    - paths:
        - glob: k8s/**/*.yaml
  charts:
    - release_name: cache
      namespace: default
      source:
        project:
          id: iac/kubernetes
          path: charts/cache
