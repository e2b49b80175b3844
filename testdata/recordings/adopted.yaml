# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run "Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster|ErasesOnly"'
files:
  .gitlab/agents/prod/config.yaml: ""
  apps/prod/billing/invoices.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: invoices
      namespace: default
    data:
      key: value
  apps/prod/billing/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - invoices.yaml
      - licence.yaml
      - rates.yaml
  apps/prod/billing/licence.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: licence
      namespace: default
    immutable: true
    stringData:
      key: first-s3cret
  apps/prod/billing/rates.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: rates
      namespace: default
    immutable: true
    data:
      tax: low
  apps/prod/cache/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - release.yaml
  apps/prod/cache/release.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: cache
      namespace: flux-system
      annotations:
        agent2flux/adopted-from: agentk
    spec:
      interval: 5m
      # Changing any of these three uninstalls the release.
      releaseName: cache
      targetNamespace: default
      storageNamespace: default
      maxHistory: 1
      chart:
        spec:
          chart: ./charts/cache
          reconcileStrategy: Revision # upgrade on every commit, not only when Chart.yaml's version changes
          sourceRef:
            kind: GitRepository
            name: flux-system
      install:
        createNamespace: true
        remediation:
          retries: 3
      upgrade:
        remediation:
          retries: 3
          strategy: rollback # never uninstall: a release that is adopted is upgraded, not installed
      driftDetection:
        mode: warn
  apps/prod/shop/banner.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: banner
      namespace: default
    data:
      key: value
  apps/prod/shop/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - banner.yaml
      - login.yaml
      - settings.yaml
      - web.yaml
  apps/prod/shop/login.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: login
      namespace: default
    stringData:
      password: committed-s3cret
  apps/prod/shop/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
    data:
      colour: blue
  apps/prod/shop/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: default
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: web
              image: registry.example.com/web:1.0.0
              env:
                - name: MODE
                  value: fast
  charts/cache/Chart.yaml: |
    apiVersion: v2
    name: cache
    version: 1.0.0
  clusters/prod/billing.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: billing
      namespace: flux-system
      annotations:
        agent2flux/adopted-from: agentk
        agent2flux/prune-at-finalize: "true" # until then Flux deletes nothing, so a revert cannot
    spec:
      interval: 5m
      retryInterval: 1m
      timeout: 10m
      sourceRef:
        kind: GitRepository
        name: flux-system
      path: ./apps/prod/billing
      prune: false
      deletionPolicy: Orphan # removing or renaming this Kustomization deletes nothing
      wait: true
      patches:
        - target: # deleting these loses data, so Flux never prunes them
            kind: Namespace|PersistentVolumeClaim|PersistentVolume|CustomResourceDefinition|HelmRelease|HelmChart
          patch: |
            - op: add
              path: /metadata/annotations/kustomize.toolkit.fluxcd.io~1prune
              value: disabled
      commonMetadata:
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: Merge # keeps earlier kubectl edits, until agent2flux finalize
  clusters/prod/cache.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: cache
      namespace: flux-system
      annotations:
        agent2flux/adopted-from: agentk
        agent2flux/prune-at-finalize: "true" # until then Flux deletes nothing, so a revert cannot
    spec:
      interval: 5m
      retryInterval: 1m
      timeout: 10m
      sourceRef:
        kind: GitRepository
        name: flux-system
      path: ./apps/prod/cache
      prune: false
      deletionPolicy: Orphan # removing or renaming this Kustomization deletes nothing
      wait: true
      patches:
        - target: # deleting these loses data, so Flux never prunes them
            kind: Namespace|PersistentVolumeClaim|PersistentVolume|CustomResourceDefinition|HelmRelease|HelmChart
          patch: |
            - op: add
              path: /metadata/annotations/kustomize.toolkit.fluxcd.io~1prune
              value: disabled
      commonMetadata:
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: Merge # keeps earlier kubectl edits, until agent2flux finalize
  clusters/prod/flux-system/gotk-components.yaml: |
    # Flux Version: v2.10.0
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      labels: {app.kubernetes.io/part-of: flux}
      name: flux-system
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels: {app.kubernetes.io/part-of: flux}
      name: kustomize-controller
      namespace: flux-system
    spec:
      selector:
        matchLabels:
          app: kustomize-controller
      template:
        metadata:
          labels:
            app: kustomize-controller
        spec:
          containers:
            - name: manager
              image: registry.example.com/kustomize-controller
              args:
                - --log-level=info
  clusters/prod/flux-system/gotk-sync.yaml: |
    # This manifest was generated by flux. DO NOT EDIT.
    ---
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata:
      name: flux-system
      namespace: flux-system
    spec:
      interval: 1m0s
      ref:
        branch: main
      secretRef:
        name: flux-system
      url: https://gitlab.example.com/iac/kubernetes.git
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: flux-system
      namespace: flux-system
    spec:
      interval: 10m0s
      path: ./clusters/prod
      prune: true
      sourceRef:
        kind: GitRepository
        name: flux-system
  clusters/prod/flux-system/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
    - gotk-components.yaml
    - gotk-sync.yaml
  clusters/prod/shop.yaml: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      name: shop
      namespace: flux-system
      annotations:
        agent2flux/adopted-from: agentk
        agent2flux/prune-at-finalize: "true" # until then Flux deletes nothing, so a revert cannot
    spec:
      interval: 5m
      retryInterval: 1m
      timeout: 10m
      sourceRef:
        kind: GitRepository
        name: flux-system
      path: ./apps/prod/shop
      prune: false
      deletionPolicy: Orphan # removing or renaming this Kustomization deletes nothing
      wait: true
      patches:
        - target: # deleting these loses data, so Flux never prunes them
            kind: Namespace|PersistentVolumeClaim|PersistentVolume|CustomResourceDefinition|HelmRelease|HelmChart
          patch: |
            - op: add
              path: /metadata/annotations/kustomize.toolkit.fluxcd.io~1prune
              value: disabled
      commonMetadata:
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: Merge # keeps earlier kubectl edits, until agent2flux finalize
  k8s/MIGRATED.yaml: |
    # Flux deploys the manifests that were here, from the folders named below.
    #
    # Keep this file. A GitLab agent that still has its old config cannot decode it,
    # and so stops syncing. Without it, that agent would delete everything it applied.
    agent2flux/moved-to:
      - clusters/prod
    agent2flux/inventory-policy: must_match
  k8s/billing/invoices.yaml: |
    # This manifest has moved. Edit it in:
    #   apps/prod/billing/invoices.yaml
    # Keep this file until agent2flux finalize deletes it. It makes an older edit conflict,
    # which Git could otherwise merge into a file that only looks like the manifest.
    agent2flux/moved-file:
      - clusters/prod
  k8s/shop/banner.yaml: |
    # This manifest has moved. Edit it in:
    #   apps/prod/shop/banner.yaml
    # Keep this file until agent2flux finalize deletes it. It makes an older edit conflict,
    # which Git could otherwise merge into a file that only looks like the manifest.
    agent2flux/moved-file:
      - clusters/prod
exchanges:
  - request: GET /api/v1
    status: 200
    response:
      groupVersion: v1
      kind: APIResourceList
      resources:
        - {kind: Binding, name: bindings, namespaced: true, verbs: []}
        - {kind: ComponentStatus, name: componentstatuses, namespaced: false, verbs: [list]}
        - {kind: ConfigMap, name: configmaps, namespaced: true, verbs: [list, patch]}
        - {kind: Endpoints, name: endpoints, namespaced: true, verbs: [list, patch]}
        - {kind: Event, name: events, namespaced: true, verbs: [list, patch]}
        - {kind: LimitRange, name: limitranges, namespaced: true, verbs: [list, patch]}
        - {kind: Namespace, name: namespaces, namespaced: false, verbs: [list, patch]}
        - {kind: Node, name: nodes, namespaced: false, verbs: [list, patch]}
        - {kind: PersistentVolumeClaim, name: persistentvolumeclaims, namespaced: true, verbs: [list, patch]}
        - {kind: PersistentVolume, name: persistentvolumes, namespaced: false, verbs: [list, patch]}
        - {kind: Pod, name: pods, namespaced: true, verbs: [list, patch]}
        - {kind: PodTemplate, name: podtemplates, namespaced: true, verbs: [list, patch]}
        - {kind: ReplicationController, name: replicationcontrollers, namespaced: true, verbs: [list, patch]}
        - {kind: ResourceQuota, name: resourcequotas, namespaced: true, verbs: [list, patch]}
        - {kind: Secret, name: secrets, namespaced: true, verbs: [list, patch]}
        - {kind: ServiceAccount, name: serviceaccounts, namespaced: true, verbs: [list, patch]}
        - {kind: Service, name: services, namespaced: true, verbs: [list, patch]}
  - request: GET /api/v1/configmaps?labelSelector=cli-utils.sigs.k8s.io%2Finventory-id
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            default_licence__Secret: ""
            default_login__Secret: ""
            default_rates__ConfigMap: ""
            default_retired__ConfigMap: ""
            default_settings__ConfigMap: ""
            default_web_apps_Deployment: ""
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {cli-utils.sigs.k8s.io/inventory-id: 1-101}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:default_licence__Secret': {}, 'f:default_login__Secret': {}, 'f:default_rates__ConfigMap': {}, 'f:default_retired__ConfigMap': {}, 'f:default_settings__ConfigMap': {}, 'f:default_web_apps_Deployment': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:cli-utils.sigs.k8s.io/inventory-id': {}}}}
                manager: e2e.test
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: inventory-1-101
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: ConfigMapList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/configmaps?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kubectl-create
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: banner
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: invoices
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - {apiVersion: v1, fieldsType: FieldsV1, manager: agentk, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: rates
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels:
              kustomize.toolkit.fluxcd.io/name: shop
              kustomize.toolkit.fluxcd.io/namespace: flux-system
              team: shop
              tier: web
            managedFields:
              - {apiVersion: v1, fieldsType: FieldsV1, manager: agentk, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kubectl-label
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
              - {apiVersion: v1, fieldsType: FieldsV1, manager: labeller, operation: Apply, time: "2026-01-01T00:00:00Z"}
            name: settings
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/endpoints?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/limitranges?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/namespaces/default/configmaps/banner
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {}}
            manager: kubectl-create
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: banner
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/banner?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {key: value}, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: banner, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {}}
            manager: kubectl-create
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: banner
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/configmaps/invoices
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: invoices
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/invoices?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {key: value}, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: invoices, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: invoices
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/configmaps/rates
    status: 200
    response:
      apiVersion: v1
      data: {tax: low}
      immutable: true
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:tax': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:tax': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: rates
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/rates?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {tax: low}, immutable: true, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: rates, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {tax: low}
      immutable: true
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:tax': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:tax': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: rates
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/configmaps/retired
    status: 200
    response:
      apiVersion: v1
      data: {colour: grey}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: retired
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/configmaps/settings
    status: 200
    response:
      apiVersion: v1
      data: {colour: blue, obsolete: remove-me}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels:
          kustomize.toolkit.fluxcd.io/name: shop
          kustomize.toolkit.fluxcd.io/namespace: flux-system
          team: shop
          tier: web
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}, 'f:obsolete': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:team': {}}}}
            manager: kubectl-label
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}, 'f:tier': {}}}}
            manager: labeller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: settings
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/settings?dryRun=All
    body: [{op: add, path: /apiVersion, value: v1}, {op: add, path: /data, value: {colour: blue}}, {op: add, path: /kind, value: ConfigMap}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system, team: shop, tier: web}}, {op: add, path: /metadata/name, value: settings}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: v1
      data: {colour: blue}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels:
          kustomize.toolkit.fluxcd.io/name: shop
          kustomize.toolkit.fluxcd.io/namespace: flux-system
          team: shop
          tier: web
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:team': {}}}}
            manager: kubectl-label
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}, 'f:tier': {}}}}
            manager: labeller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: settings
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/settings?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {colour: blue}, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: settings, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {colour: blue, obsolete: remove-me}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels:
          kustomize.toolkit.fluxcd.io/name: shop
          kustomize.toolkit.fluxcd.io/namespace: flux-system
          team: shop
          tier: web
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}, 'f:obsolete': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:team': {}}}}
            manager: kubectl-label
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:colour': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}, 'f:tier': {}}}}
            manager: labeller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: settings
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/secrets/licence
    status: 200
    response:
      apiVersion: v1
      data: {key: Zmlyc3QtczNjcmV0}
      immutable: true
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:key': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: licence
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/licence?dryRun=All
    body: [{op: add, path: /apiVersion, value: v1}, {op: add, path: /data, value: {key: Zmlyc3QtczNjcmV0}}, {op: add, path: /immutable, value: true}, {op: add, path: /kind, value: Secret}, {op: add, path: /type, value: null}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: licence}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: v1
      data: {key: Zmlyc3QtczNjcmV0}
      immutable: true
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:key': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: licence
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/licence?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {key: Zmlyc3QtczNjcmV0}, immutable: true, kind: Secret, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: licence, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {key: Zmlyc3QtczNjcmV0}
      immutable: true
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:key': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: licence
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: GET /api/v1/namespaces/default/secrets/login
    status: 200
    response:
      apiVersion: v1
      data: {password: Y29tbWl0dGVkLXMzY3JldA==, token: cGF0Y2hlZC1zM2NyZXQ=}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:password': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:token': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:password': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: login
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/login?dryRun=All
    body: [{op: add, path: /apiVersion, value: v1}, {op: add, path: /data, value: {password: Y29tbWl0dGVkLXMzY3JldA==}}, {op: add, path: /kind, value: Secret}, {op: add, path: /type, value: null}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: login}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: v1
      data: {password: Y29tbWl0dGVkLXMzY3JldA==}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:password': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:password': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: login
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/login?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {password: Y29tbWl0dGVkLXMzY3JldA==}, kind: Secret, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: login, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {password: Y29tbWl0dGVkLXMzY3JldA==, token: cGF0Y2hlZC1zM2NyZXQ=}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:password': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:token': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:password': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: login
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: GET /api/v1/namespaces/default/secrets?labelSelector=owner%3Dhelm%2Cname%3Dcache
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzVTUXdXcnpNQkNFWCtWbnI3OFRKRFYyZ3Q2Zzk5QkRMbUdSVmxoVXNvUjNIUWdoNzE3azBxWXR2UlQyb0JXenczeHpnd2t6Z1FXSGJpVG9JRTZoZ0wxQmlEUEwyVk5ONVVvZUxCaGxobzAybXlkOTFEdTc2NjBadHViUTkwTS82UDBKT2tqNHh3TlA3T1pZSlpZSkxEeFBMSmpTUDFkeVRTUXRDd3ZLd21DQmwwb3preWNQOXc3Y2lMTzBqSmtFUFFxMjl3K01DODM4N3F1M2Fxdis2NERoRU13KzdJY0JPc0FhWHo0VkY5TmNVM0d2WUtjbHBRNkVjazBveEI4ZkYwekxZMk0zVXNidld5NWU0aHBCS2FVMzZ4eVZzdXMwMmhEVHcrR2gvcVdsRTl5L0FPaHVaZU9LcnVrOUJWeVNyQXcxWGMrWlpDeXRibWFFKzlzQXRGY2NJTThCQUFBPQ==
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: cache, owner: helm, status: superseded, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: helm-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.cache.v1
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
        - data:
            release: SDRzSUFBQUFBQUFDLzRTUXdXckRNQkJFZjZYc3RZNlJITXR4OUIxcEQ3bUVSVnJYb3BJbHJIVWdoUHg3a1V1VHRoUUtlOUNLMldIZVhHSENRS0RCb0JrSktuRFRFRUZmWVhCejVwT2w1T09GTEdob1JOTnRaTFBaeW9Oc2RhdDAwOVZOcjFTbk9yazdRZ1VlL3puWXRyWGF0anVweEw3b0xXVXp1OFF1VHFEaEpiM05hT25KeEpBOGNZbVNHWG5Kb09GdWVxdkFqRGh6Q1JpSTBTSmplZjlpT05PY1AxMWxMV3J4TEhzYWRyYnZTZTFicUFDVGU3MHJ6azF4OWRHOGc1NFc3eXRnQ3NralUvNzZPS05mSGxzMkl3WDh1WVZvMmEwUmhCQnlzODVCQ0wxT1lSMmNmemc4MUg5VWRJVGJONENtV3RseVFrTnJFUU11bmxlRzVDK25RRHpHMG5YT0NMZVBBUUNOV2RoZHpBRUFBQT09
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: cache, owner: helm, status: deployed, version: "2"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: helm-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.cache.v2
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels:
              app.kubernetes.io/part-of: flux
              kubernetes.io/metadata.name: flux-system
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
            managedFields:
              - {apiVersion: v1, fieldsType: FieldsV1, manager: flux, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/nodes?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/persistentvolumeclaims?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/persistentvolumes?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/pods?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/podtemplates?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/replicationcontrollers?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/resourcequotas?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/secrets?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - {apiVersion: v1, fieldsType: FieldsV1, manager: agentk, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: licence
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - {apiVersion: v1, fieldsType: FieldsV1, manager: agentk, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kubectl-patch
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: login
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/serviceaccounts?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/services?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis
    status: 200
    response:
      apiVersion: v1
      groups:
        - {name: apiregistration.k8s.io, versions: [{groupVersion: apiregistration.k8s.io/v1, version: v1}]}
        - {name: apps, versions: [{groupVersion: apps/v1, version: v1}]}
        - {name: events.k8s.io, versions: [{groupVersion: events.k8s.io/v1, version: v1}]}
        - {name: authentication.k8s.io, versions: [{groupVersion: authentication.k8s.io/v1, version: v1}]}
        - {name: authorization.k8s.io, versions: [{groupVersion: authorization.k8s.io/v1, version: v1}]}
        - name: autoscaling
          versions: [{groupVersion: autoscaling/v2, version: v2}, {groupVersion: autoscaling/v1, version: v1}]
        - {name: batch, versions: [{groupVersion: batch/v1, version: v1}]}
        - {name: certificates.k8s.io, versions: [{groupVersion: certificates.k8s.io/v1, version: v1}]}
        - {name: networking.k8s.io, versions: [{groupVersion: networking.k8s.io/v1, version: v1}]}
        - {name: policy, versions: [{groupVersion: policy/v1, version: v1}]}
        - {name: rbac.authorization.k8s.io, versions: [{groupVersion: rbac.authorization.k8s.io/v1, version: v1}]}
        - {name: storage.k8s.io, versions: [{groupVersion: storage.k8s.io/v1, version: v1}]}
        - name: admissionregistration.k8s.io
          versions: [{groupVersion: admissionregistration.k8s.io/v1, version: v1}]
        - {name: apiextensions.k8s.io, versions: [{groupVersion: apiextensions.k8s.io/v1, version: v1}]}
        - {name: scheduling.k8s.io, versions: [{groupVersion: scheduling.k8s.io/v1, version: v1}]}
        - {name: coordination.k8s.io, versions: [{groupVersion: coordination.k8s.io/v1, version: v1}]}
        - {name: node.k8s.io, versions: [{groupVersion: node.k8s.io/v1, version: v1}]}
        - {name: discovery.k8s.io, versions: [{groupVersion: discovery.k8s.io/v1, version: v1}]}
        - {name: resource.k8s.io, versions: [{groupVersion: resource.k8s.io/v1, version: v1}]}
        - name: flowcontrol.apiserver.k8s.io
          versions: [{groupVersion: flowcontrol.apiserver.k8s.io/v1, version: v1}]
        - name: kustomize.toolkit.fluxcd.io
          versions: [{groupVersion: kustomize.toolkit.fluxcd.io/v1, version: v1}]
        - name: notification.toolkit.fluxcd.io
          versions:
            - {groupVersion: notification.toolkit.fluxcd.io/v1, version: v1}
            - {groupVersion: notification.toolkit.fluxcd.io/v1beta3, version: v1beta3}
        - {name: source.toolkit.fluxcd.io, versions: [{groupVersion: source.toolkit.fluxcd.io/v1, version: v1}]}
        - {name: helm.toolkit.fluxcd.io, versions: [{groupVersion: helm.toolkit.fluxcd.io/v2, version: v2}]}
      kind: APIGroupList
  - request: GET /apis/admissionregistration.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: admissionregistration.k8s.io/v1
      kind: APIResourceList
      resources:
        - kind: MutatingWebhookConfiguration
          name: mutatingwebhookconfigurations
          namespaced: false
          verbs: [list, patch]
        - kind: ValidatingAdmissionPolicy
          name: validatingadmissionpolicies
          namespaced: false
          verbs: [list, patch]
        - kind: ValidatingAdmissionPolicyBinding
          name: validatingadmissionpolicybindings
          namespaced: false
          verbs: [list, patch]
        - kind: ValidatingWebhookConfiguration
          name: validatingwebhookconfigurations
          namespaced: false
          verbs: [list, patch]
  - request: GET /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apiextensions.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: apiextensions.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: CustomResourceDefinition, name: customresourcedefinitions, namespaced: false, verbs: [list, patch]}
  - request: GET /apis/apiextensions.k8s.io/v1/customresourcedefinitions?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apiregistration.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: apiregistration.k8s.io/v1
      kind: APIResourceList
      resources: [{kind: APIService, name: apiservices, namespaced: false, verbs: [list, patch]}]
  - request: GET /apis/apiregistration.k8s.io/v1/apiservices?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apps
    status: 200
    response:
      apiVersion: v1
      kind: APIGroup
      name: apps
      preferredVersion: {groupVersion: apps/v1, version: v1}
      versions: [{groupVersion: apps/v1, version: v1}]
  - request: GET /apis/apps/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: apps/v1
      kind: APIResourceList
      resources:
        - {kind: ControllerRevision, name: controllerrevisions, namespaced: true, verbs: [list, patch]}
        - {kind: DaemonSet, name: daemonsets, namespaced: true, verbs: [list, patch]}
        - {kind: Deployment, name: deployments, namespaced: true, verbs: [list, patch]}
        - {kind: ReplicaSet, name: replicasets, namespaced: true, verbs: [list, patch]}
        - {kind: StatefulSet, name: statefulsets, namespaced: true, verbs: [list, patch]}
  - request: GET /apis/apps/v1/controllerrevisions?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apps/v1/daemonsets?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apps/v1/deployments?labelSelector=app.kubernetes.io%2Fname%3Dgitlab-agent
    status: 200
    response: {apiVersion: apps/v1, items: [], kind: DeploymentList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apps/v1/deployments?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations:
              config.k8s.io/owning-inventory: 1-101
              deployment.kubernetes.io/revision: "5"
              kustomize.toolkit.fluxcd.io/ssa: Merge
            creationTimestamp: "2026-01-01T00:00:00Z"
            generation: 8
            labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - {apiVersion: apps/v1, fieldsType: FieldsV1, manager: agentk, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kube-controller-manager
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - {apiVersion: apps/v1, fieldsType: FieldsV1, manager: kubectl, operation: Update, subresource: scale}
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kubectl-patch
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kubectl-rollout
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kubectl-set
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: web
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {deployment.kubernetes.io/revision: "1"}
            creationTimestamp: "2026-01-01T00:00:00Z"
            generation: 1
            labels:
              app.kubernetes.io/part-of: flux
              kustomize.toolkit.fluxcd.io/name: flux-system
              kustomize.toolkit.fluxcd.io/namespace: flux-system
            managedFields:
              - {apiVersion: apps/v1, fieldsType: FieldsV1, manager: flux, operation: Apply, time: "2026-01-01T00:00:00Z"}
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kube-controller-manager
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - apiVersion: apps/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: kustomize-controller
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /apis/apps/v1/namespaces/default/deployments/web
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "5"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 8
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:name': {}}}}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:replicas': {}}}
            manager: kubectl
            operation: Update
            subresource: scale
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:revisionHistoryLimit': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
            manager: kubectl-rollout
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {'k:{"name":"DEBUG"}': {.: {}, 'f:name': {}, 'f:value': {}}}}}}}}}
            manager: kubectl-set
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:resources': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 2
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}
          spec:
            containers:
              - env: [{name: MODE, value: fast}, {name: DEBUG, value: "on"}]
                image: registry.example.com/web:1.0.0
                imagePullPolicy: IfNotPresent
                name: web
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 2
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 8
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}], image: 'registry.example.com/web:1.0.0', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "5", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 8}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "5"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 9
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:name': {}}}}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:replicas': {}}}
            manager: kubectl
            operation: Update
            subresource: scale
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:revisionHistoryLimit': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:resources': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 2
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: MODE, value: fast}]
                image: registry.example.com/web:1.0.0
                imagePullPolicy: IfNotPresent
                name: web
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 2
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 8
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: web, namespace: default}, spec: {selector: {matchLabels: {app: web}}, strategy: {}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}], image: 'registry.example.com/web:1.0.0', name: web, resources: {}}]}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "5"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 8
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:name': {}}}}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:replicas': {}}}
            manager: kubectl
            operation: Update
            subresource: scale
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:revisionHistoryLimit': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
            manager: kubectl-rollout
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {'k:{"name":"DEBUG"}': {.: {}, 'f:name': {}, 'f:value': {}}}}}}}}}
            manager: kubectl-set
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:resources': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 2
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}
          spec:
            containers:
              - env: [{name: MODE, value: fast}, {name: DEBUG, value: "on"}]
                image: registry.example.com/web:1.0.0
                imagePullPolicy: IfNotPresent
                name: web
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 2
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 8
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: GET /apis/apps/v1/replicasets?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/apps/v1/statefulsets?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/authentication.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: authentication.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: SelfSubjectReview, name: selfsubjectreviews, namespaced: false, verbs: []}
        - {kind: TokenReview, name: tokenreviews, namespaced: false, verbs: []}
  - request: GET /apis/authorization.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: authorization.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: LocalSubjectAccessReview, name: localsubjectaccessreviews, namespaced: true, verbs: []}
        - {kind: SelfSubjectAccessReview, name: selfsubjectaccessreviews, namespaced: false, verbs: []}
        - {kind: SelfSubjectRulesReview, name: selfsubjectrulesreviews, namespaced: false, verbs: []}
        - {kind: SubjectAccessReview, name: subjectaccessreviews, namespaced: false, verbs: []}
  - request: GET /apis/autoscaling/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: autoscaling/v1
      kind: APIResourceList
      resources: [{kind: HorizontalPodAutoscaler, name: horizontalpodautoscalers, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/autoscaling/v2
    status: 200
    response:
      apiVersion: v1
      groupVersion: autoscaling/v2
      kind: APIResourceList
      resources: [{kind: HorizontalPodAutoscaler, name: horizontalpodautoscalers, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/autoscaling/v2/horizontalpodautoscalers?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/batch/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: batch/v1
      kind: APIResourceList
      resources:
        - {kind: CronJob, name: cronjobs, namespaced: true, verbs: [list, patch]}
        - {kind: Job, name: jobs, namespaced: true, verbs: [list, patch]}
  - request: GET /apis/batch/v1/cronjobs?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/batch/v1/jobs?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/certificates.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: certificates.k8s.io/v1
      kind: APIResourceList
      resources:
        - kind: CertificateSigningRequest
          name: certificatesigningrequests
          namespaced: false
          verbs: [list, patch]
  - request: GET /apis/certificates.k8s.io/v1/certificatesigningrequests?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/coordination.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: coordination.k8s.io/v1
      kind: APIResourceList
      resources: [{kind: Lease, name: leases, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/coordination.k8s.io/v1/leases?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/discovery.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: discovery.k8s.io/v1
      kind: APIResourceList
      resources: [{kind: EndpointSlice, name: endpointslices, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/discovery.k8s.io/v1/endpointslices?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/events.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: events.k8s.io/v1
      kind: APIResourceList
      resources: [{kind: Event, name: events, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/flowcontrol.apiserver.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: flowcontrol.apiserver.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: FlowSchema, name: flowschemas, namespaced: false, verbs: [list, patch]}
        - kind: PriorityLevelConfiguration
          name: prioritylevelconfigurations
          namespaced: false
          verbs: [list, patch]
  - request: GET /apis/flowcontrol.apiserver.k8s.io/v1/flowschemas?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/helm.toolkit.fluxcd.io
    status: 200
    response:
      apiVersion: v1
      kind: APIGroup
      name: helm.toolkit.fluxcd.io
      preferredVersion: {groupVersion: helm.toolkit.fluxcd.io/v2, version: v2}
      versions: [{groupVersion: helm.toolkit.fluxcd.io/v2, version: v2}]
  - request: GET /apis/helm.toolkit.fluxcd.io/v2
    status: 200
    response:
      apiVersion: v1
      groupVersion: helm.toolkit.fluxcd.io/v2
      kind: APIResourceList
      resources: [{kind: HelmRelease, name: helmreleases, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/helm.toolkit.fluxcd.io/v2/helmreleases?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations:
              agent2flux/adopted-from: agentk
              kustomize.toolkit.fluxcd.io/prune: disabled
              kustomize.toolkit.fluxcd.io/ssa: Merge
            creationTimestamp: "2026-01-01T00:00:00Z"
            finalizers: [finalizers.fluxcd.io]
            generation: 1
            labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: helm.toolkit.fluxcd.io/v2
                fieldsType: FieldsV1
                manager: flux
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: helm.toolkit.fluxcd.io/v2
                fieldsType: FieldsV1
                manager: helm-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: helm.toolkit.fluxcd.io/v2
                fieldsType: FieldsV1
                manager: helm-controller
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - apiVersion: helm.toolkit.fluxcd.io/v2
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: cache
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /apis/helm.toolkit.fluxcd.io/v2/namespaces/flux-system/helmreleases/cache
    status: 200
    response:
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        annotations:
          agent2flux/adopted-from: agentk
          kustomize.toolkit.fluxcd.io/prune: disabled
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: helm.toolkit.fluxcd.io/v2
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:agent2flux/adopted-from': {}, 'f:kustomize.toolkit.fluxcd.io/prune': {}, 'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:chart': {'f:spec': {'f:chart': {}, 'f:reconcileStrategy': {}, 'f:sourceRef': {'f:kind': {}, 'f:name': {}}}}, 'f:driftDetection': {'f:mode': {}}, 'f:install': {'f:createNamespace': {}, 'f:remediation': {'f:retries': {}}}, 'f:interval': {}, 'f:maxHistory': {}, 'f:releaseName': {}, 'f:storageNamespace': {}, 'f:targetNamespace': {}, 'f:upgrade': {'f:remediation': {'f:retries': {}, 'f:strategy': {}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: cache
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        chart:
          spec: {chart: ./charts/cache, reconcileStrategy: Revision, sourceRef: {kind: GitRepository, name: flux-system}}
        driftDetection: {mode: warn}
        install: {createNamespace: true, remediation: {retries: 3}}
        interval: 5m
        maxHistory: 1
        releaseName: cache
        storageNamespace: default
        targetNamespace: default
        upgrade: {remediation: {retries: 3, strategy: rollback}}
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Helm upgrade succeeded for release default/cache.v2 with chart cache@1.0.0+18ef7d88e594
            observedGeneration: 1
            reason: UpgradeSucceeded
            status: "True"
            type: Ready
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: No drift detected against the cluster state
            observedGeneration: 1
            reason: NoDriftDetected
            status: "False"
            type: Drifted
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Helm upgrade succeeded for release default/cache.v2 with chart cache@1.0.0+18ef7d88e594
            observedGeneration: 1
            reason: UpgradeSucceeded
            status: "True"
            type: Released
        helmChart: flux-system/flux-system-cache
        inventory: {entries: []}
        lastAttemptedConfigDigest: sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
        lastAttemptedGeneration: 1
        lastAttemptedReleaseAction: upgrade
        lastAttemptedReleaseActionDuration: 70.410163ms
        lastAttemptedRevision: 1.0.0+18ef7d88e594
        observedGeneration: 1
        storageNamespace: default
  - request: PATCH /apis/helm.toolkit.fluxcd.io/v2/namespaces/flux-system/helmreleases/cache?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {annotations: {agent2flux/adopted-from: agentk, kustomize.toolkit.fluxcd.io/prune: disabled, kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: cache, namespace: flux-system}, spec: {chart: {spec: {chart: ./charts/cache, reconcileStrategy: Revision, sourceRef: {kind: GitRepository, name: flux-system}}}, driftDetection: {mode: warn}, install: {createNamespace: true, remediation: {retries: 3}}, interval: 5m, maxHistory: 1, releaseName: cache, storageNamespace: default, targetNamespace: default, upgrade: {remediation: {retries: 3, strategy: rollback}}}}
    status: 200
    response:
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        annotations:
          agent2flux/adopted-from: agentk
          kustomize.toolkit.fluxcd.io/prune: disabled
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: helm.toolkit.fluxcd.io/v2
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:agent2flux/adopted-from': {}, 'f:kustomize.toolkit.fluxcd.io/prune': {}, 'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:chart': {'f:spec': {'f:chart': {}, 'f:reconcileStrategy': {}, 'f:sourceRef': {'f:kind': {}, 'f:name': {}}}}, 'f:driftDetection': {'f:mode': {}}, 'f:install': {'f:createNamespace': {}, 'f:remediation': {'f:retries': {}}}, 'f:interval': {}, 'f:maxHistory': {}, 'f:releaseName': {}, 'f:storageNamespace': {}, 'f:targetNamespace': {}, 'f:upgrade': {'f:remediation': {'f:retries': {}, 'f:strategy': {}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: cache
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        chart:
          spec: {chart: ./charts/cache, reconcileStrategy: Revision, sourceRef: {kind: GitRepository, name: flux-system}}
        driftDetection: {mode: warn}
        install: {createNamespace: true, remediation: {retries: 3}}
        interval: 5m
        maxHistory: 1
        releaseName: cache
        storageNamespace: default
        targetNamespace: default
        upgrade: {remediation: {retries: 3, strategy: rollback}}
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Helm upgrade succeeded for release default/cache.v2 with chart cache@1.0.0+18ef7d88e594
            observedGeneration: 1
            reason: UpgradeSucceeded
            status: "True"
            type: Ready
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: No drift detected against the cluster state
            observedGeneration: 1
            reason: NoDriftDetected
            status: "False"
            type: Drifted
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Helm upgrade succeeded for release default/cache.v2 with chart cache@1.0.0+18ef7d88e594
            observedGeneration: 1
            reason: UpgradeSucceeded
            status: "True"
            type: Released
        helmChart: flux-system/flux-system-cache
        inventory: {entries: []}
        lastAttemptedConfigDigest: sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
        lastAttemptedGeneration: 1
        lastAttemptedReleaseAction: upgrade
        lastAttemptedReleaseActionDuration: 70.410163ms
        lastAttemptedRevision: 1.0.0+18ef7d88e594
        observedGeneration: 1
        storageNamespace: default
  - request: GET /apis/kustomize.toolkit.fluxcd.io
    status: 200
    response:
      apiVersion: v1
      kind: APIGroup
      name: kustomize.toolkit.fluxcd.io
      preferredVersion: {groupVersion: kustomize.toolkit.fluxcd.io/v1, version: v1}
      versions: [{groupVersion: kustomize.toolkit.fluxcd.io/v1, version: v1}]
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: kustomize.toolkit.fluxcd.io/v1
      kind: APIResourceList
      resources: [{kind: Kustomization, name: kustomizations, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1/kustomizations?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {agent2flux/adopted-from: agentk, agent2flux/prune-at-finalize: "true"}
            creationTimestamp: "2026-01-01T00:00:00Z"
            finalizers: [finalizers.fluxcd.io]
            generation: 1
            labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: billing
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {agent2flux/adopted-from: agentk, agent2flux/prune-at-finalize: "true"}
            creationTimestamp: "2026-01-01T00:00:00Z"
            finalizers: [finalizers.fluxcd.io]
            generation: 1
            labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: cache
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {}
            creationTimestamp: "2026-01-01T00:00:00Z"
            finalizers: [finalizers.fluxcd.io]
            generation: 1
            labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Apply
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: flux-system
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {agent2flux/adopted-from: agentk, agent2flux/prune-at-finalize: "true"}
            creationTimestamp: "2026-01-01T00:00:00Z"
            finalizers: [finalizers.fluxcd.io]
            generation: 1
            labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: gotk-kustomize-controller
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
              - apiVersion: kustomize.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
            name: shop
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/billing
    status: 200
    response:
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        annotations: {agent2flux/adopted-from: agentk, agent2flux/prune-at-finalize: "true"}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields: []
        name: billing
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        commonMetadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}}
        deletionPolicy: Orphan
        force: false
        interval: 5m
        patches:
          - patch: |
              - op: add
                path: /metadata/annotations/kustomize.toolkit.fluxcd.io~1prune
                value: disabled
            target: {kind: Namespace|PersistentVolumeClaim|PersistentVolume|CustomResourceDefinition|HelmRelease|HelmChart}
        path: ./apps/prod/billing
        prune: false
        retryInterval: 1m
        sourceRef: {kind: GitRepository, name: flux-system}
        timeout: 10m
        wait: true
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: 'Applied revision: main@sha1:0000000000000000000000000000000000000000'
            observedGeneration: 1
            reason: ReconciliationSucceeded
            status: "True"
            type: Ready
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Health check passed in 1s
            observedGeneration: 1
            reason: Succeeded
            status: "True"
            type: Healthy
        inventory:
          entries:
            - {id: default_invoices__ConfigMap, v: v1}
            - {id: default_rates__ConfigMap, v: v1}
            - {id: default_licence__Secret, v: v1}
        lastAppliedRevision: main@sha1:0000000000000000000000000000000000000000
        lastAttemptedRevision: main@sha1:0000000000000000000000000000000000000000
        observedGeneration: 1
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/cache
    status: 200
    response:
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        annotations: {agent2flux/adopted-from: agentk, agent2flux/prune-at-finalize: "true"}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields: []
        name: cache
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        commonMetadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}}
        deletionPolicy: Orphan
        force: false
        interval: 5m
        patches:
          - patch: |
              - op: add
                path: /metadata/annotations/kustomize.toolkit.fluxcd.io~1prune
                value: disabled
            target: {kind: Namespace|PersistentVolumeClaim|PersistentVolume|CustomResourceDefinition|HelmRelease|HelmChart}
        path: ./apps/prod/cache
        prune: false
        retryInterval: 1m
        sourceRef: {kind: GitRepository, name: flux-system}
        timeout: 10m
        wait: true
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: 'Applied revision: main@sha1:0000000000000000000000000000000000000000'
            observedGeneration: 1
            reason: ReconciliationSucceeded
            status: "True"
            type: Ready
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Health check passed in 1s
            observedGeneration: 1
            reason: Succeeded
            status: "True"
            type: Healthy
        inventory: {entries: [{id: flux-system_cache_helm.toolkit.fluxcd.io_HelmRelease, v: v2}]}
        lastAppliedRevision: main@sha1:0000000000000000000000000000000000000000
        lastAttemptedRevision: main@sha1:0000000000000000000000000000000000000000
        observedGeneration: 1
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/flux-system
    status: 200
    response:
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        annotations: {}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields: []
        name: flux-system
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        force: false
        interval: 10m0s
        path: ./clusters/prod
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: 'Applied revision: main@sha1:0000000000000000000000000000000000000000'
            observedGeneration: 1
            reason: ReconciliationSucceeded
            status: "True"
            type: Ready
        inventory:
          entries:
            - {id: _flux-system__Namespace, v: v1}
            - {id: flux-system_kustomize-controller_apps_Deployment, v: v1}
            - {id: flux-system_billing_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
            - {id: flux-system_cache_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
            - {id: flux-system_flux-system_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
            - {id: flux-system_shop_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
            - {id: flux-system_flux-system_source.toolkit.fluxcd.io_GitRepository, v: v1}
        lastAppliedRevision: main@sha1:0000000000000000000000000000000000000000
        lastAttemptedRevision: main@sha1:0000000000000000000000000000000000000000
        observedGeneration: 1
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/shop
    status: 200
    response:
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        annotations: {agent2flux/adopted-from: agentk, agent2flux/prune-at-finalize: "true"}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields: []
        name: shop
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        commonMetadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}}
        deletionPolicy: Orphan
        force: false
        interval: 5m
        patches:
          - patch: |
              - op: add
                path: /metadata/annotations/kustomize.toolkit.fluxcd.io~1prune
                value: disabled
            target: {kind: Namespace|PersistentVolumeClaim|PersistentVolume|CustomResourceDefinition|HelmRelease|HelmChart}
        path: ./apps/prod/shop
        prune: false
        retryInterval: 1m
        sourceRef: {kind: GitRepository, name: flux-system}
        timeout: 10m
        wait: true
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: 'Applied revision: main@sha1:0000000000000000000000000000000000000000'
            observedGeneration: 1
            reason: ReconciliationSucceeded
            status: "True"
            type: Ready
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            message: Health check passed in 1s
            observedGeneration: 1
            reason: Succeeded
            status: "True"
            type: Healthy
        inventory:
          entries:
            - {id: default_banner__ConfigMap, v: v1}
            - {id: default_settings__ConfigMap, v: v1}
            - {id: default_login__Secret, v: v1}
            - {id: default_web_apps_Deployment, v: v1}
        lastAppliedRevision: main@sha1:0000000000000000000000000000000000000000
        lastAttemptedRevision: main@sha1:0000000000000000000000000000000000000000
        observedGeneration: 1
  - request: GET /apis/networking.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: networking.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: IngressClass, name: ingressclasses, namespaced: false, verbs: [list, patch]}
        - {kind: Ingress, name: ingresses, namespaced: true, verbs: [list, patch]}
        - {kind: IPAddress, name: ipaddresses, namespaced: false, verbs: [list, patch]}
        - {kind: NetworkPolicy, name: networkpolicies, namespaced: true, verbs: [list, patch]}
        - {kind: ServiceCIDR, name: servicecidrs, namespaced: false, verbs: [list, patch]}
  - request: GET /apis/networking.k8s.io/v1/ingressclasses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/networking.k8s.io/v1/ingresses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/networking.k8s.io/v1/ipaddresses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/networking.k8s.io/v1/networkpolicies?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/networking.k8s.io/v1/servicecidrs?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/node.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: node.k8s.io/v1
      kind: APIResourceList
      resources: [{kind: RuntimeClass, name: runtimeclasses, namespaced: false, verbs: [list, patch]}]
  - request: GET /apis/node.k8s.io/v1/runtimeclasses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/notification.toolkit.fluxcd.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: notification.toolkit.fluxcd.io/v1
      kind: APIResourceList
      resources:
        - {kind: Alert, name: alerts, namespaced: true, verbs: [list, patch]}
        - {kind: Provider, name: providers, namespaced: true, verbs: [list, patch]}
        - {kind: Receiver, name: receivers, namespaced: true, verbs: [list, patch]}
  - request: GET /apis/notification.toolkit.fluxcd.io/v1/alerts?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/notification.toolkit.fluxcd.io/v1/providers?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/notification.toolkit.fluxcd.io/v1/receivers?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/notification.toolkit.fluxcd.io/v1beta3
    status: 200
    response:
      apiVersion: v1
      groupVersion: notification.toolkit.fluxcd.io/v1beta3
      kind: APIResourceList
      resources:
        - {kind: Provider, name: providers, namespaced: true, verbs: [list, patch]}
        - {kind: Alert, name: alerts, namespaced: true, verbs: [list, patch]}
  - request: GET /apis/policy/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: policy/v1
      kind: APIResourceList
      resources: [{kind: PodDisruptionBudget, name: poddisruptionbudgets, namespaced: true, verbs: [list, patch]}]
  - request: GET /apis/policy/v1/poddisruptionbudgets?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/rbac.authorization.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: rbac.authorization.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: ClusterRoleBinding, name: clusterrolebindings, namespaced: false, verbs: [list, patch]}
        - {kind: ClusterRole, name: clusterroles, namespaced: false, verbs: [list, patch]}
        - {kind: RoleBinding, name: rolebindings, namespaced: true, verbs: [list, patch]}
        - {kind: Role, name: roles, namespaced: true, verbs: [list, patch]}
  - request: GET /apis/rbac.authorization.k8s.io/v1/clusterrolebindings?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/rbac.authorization.k8s.io/v1/clusterroles?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/rbac.authorization.k8s.io/v1/rolebindings?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/rbac.authorization.k8s.io/v1/roles?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/resource.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: resource.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: DeviceClass, name: deviceclasses, namespaced: false, verbs: [list, patch]}
        - {kind: ResourceClaim, name: resourceclaims, namespaced: true, verbs: [list, patch]}
        - {kind: ResourceClaimTemplate, name: resourceclaimtemplates, namespaced: true, verbs: [list, patch]}
        - {kind: ResourceSlice, name: resourceslices, namespaced: false, verbs: [list, patch]}
  - request: GET /apis/resource.k8s.io/v1/deviceclasses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/resource.k8s.io/v1/resourceclaims?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/resource.k8s.io/v1/resourceclaimtemplates?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/resource.k8s.io/v1/resourceslices?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/scheduling.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: scheduling.k8s.io/v1
      kind: APIResourceList
      resources: [{kind: PriorityClass, name: priorityclasses, namespaced: false, verbs: [list, patch]}]
  - request: GET /apis/scheduling.k8s.io/v1/priorityclasses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/source.toolkit.fluxcd.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: source.toolkit.fluxcd.io/v1
      kind: APIResourceList
      resources:
        - {kind: Bucket, name: buckets, namespaced: true, verbs: [list, patch]}
        - {kind: HelmChart, name: helmcharts, namespaced: true, verbs: [list, patch]}
        - {kind: OCIRepository, name: ocirepositories, namespaced: true, verbs: [list, patch]}
        - {kind: ExternalArtifact, name: externalartifacts, namespaced: true, verbs: [list, patch]}
        - {kind: GitRepository, name: gitrepositories, namespaced: true, verbs: [list, patch]}
        - {kind: HelmRepository, name: helmrepositories, namespaced: true, verbs: [list, patch]}
  - request: GET /apis/source.toolkit.fluxcd.io/v1/buckets?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/source.toolkit.fluxcd.io/v1/externalartifacts?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/source.toolkit.fluxcd.io/v1/gitrepositories?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response:
      apiVersion: meta.k8s.io/v1
      items:
        - apiVersion: meta.k8s.io/v1
          kind: PartialObjectMetadata
          metadata:
            annotations: {}
            creationTimestamp: "2026-01-01T00:00:00Z"
            finalizers: [finalizers.fluxcd.io]
            generation: 1
            labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
            managedFields:
              - apiVersion: source.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Apply
                time: "2026-01-01T00:00:00Z"
              - apiVersion: source.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: flux
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: source.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: kustomize-controller
                operation: Apply
                time: "2026-01-01T00:00:00Z"
              - apiVersion: source.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: source-controller
                operation: Update
                time: "2026-01-01T00:00:00Z"
              - apiVersion: source.toolkit.fluxcd.io/v1
                fieldsType: FieldsV1
                manager: source-controller
                operation: Update
                subresource: status
                time: "2026-01-01T00:00:00Z"
            name: flux-system
            namespace: flux-system
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: PartialObjectMetadataList
      metadata: {resourceVersion: "1"}
  - request: GET /apis/source.toolkit.fluxcd.io/v1/helmcharts?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/source.toolkit.fluxcd.io/v1/helmrepositories?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/source.toolkit.fluxcd.io/v1/ocirepositories?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/storage.k8s.io/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: storage.k8s.io/v1
      kind: APIResourceList
      resources:
        - {kind: CSIDriver, name: csidrivers, namespaced: false, verbs: [list, patch]}
        - {kind: CSINode, name: csinodes, namespaced: false, verbs: [list, patch]}
        - {kind: CSIStorageCapacity, name: csistoragecapacities, namespaced: true, verbs: [list, patch]}
        - {kind: StorageClass, name: storageclasses, namespaced: false, verbs: [list, patch]}
        - {kind: VolumeAttachment, name: volumeattachments, namespaced: false, verbs: [list, patch]}
        - {kind: VolumeAttributesClass, name: volumeattributesclasses, namespaced: false, verbs: [list, patch]}
  - request: GET /apis/storage.k8s.io/v1/csidrivers?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/storage.k8s.io/v1/csinodes?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/storage.k8s.io/v1/csistoragecapacities?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/storage.k8s.io/v1/storageclasses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/storage.k8s.io/v1/volumeattachments?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
  - request: GET /apis/storage.k8s.io/v1/volumeattributesclasses?labelSelector=kustomize.toolkit.fluxcd.io%2Fnamespace%3Dflux-system
    status: 200
    response: {apiVersion: meta.k8s.io/v1, items: null, kind: PartialObjectMetadataList, metadata: {resourceVersion: "1"}}
