# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run "Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster"'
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
          annotations:
            kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"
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
    spec:
      interval: 5m
      retryInterval: 1m
      timeout: 10m
      sourceRef:
        kind: GitRepository
        name: flux-system
      path: ./apps/prod/billing
      prune: true
      deletionPolicy: Orphan # removing or renaming this Kustomization deletes nothing
      wait: true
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
    spec:
      interval: 5m
      retryInterval: 1m
      timeout: 10m
      sourceRef:
        kind: GitRepository
        name: flux-system
      path: ./apps/prod/cache
      prune: true
      deletionPolicy: Orphan # removing or renaming this Kustomization deletes nothing
      wait: true
      commonMetadata:
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: Merge # keeps earlier kubectl edits, until agent2flux finalize
  clusters/prod/flux-system/gotk-components.yaml: |
    # Flux Version: v2.9.4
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
    spec:
      interval: 5m
      retryInterval: 1m
      timeout: 10m
      sourceRef:
        kind: GitRepository
        name: flux-system
      path: ./apps/prod/shop
      prune: true
      deletionPolicy: Orphan # removing or renaming this Kustomization deletes nothing
      wait: true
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
exchanges:
  - request: GET /api/v1
    status: 200
    response:
      groupVersion: v1
      kind: APIResourceList
      resources:
        - {kind: Binding, name: bindings, namespaced: true}
        - {kind: ComponentStatus, name: componentstatuses, namespaced: false}
        - {kind: ConfigMap, name: configmaps, namespaced: true}
        - {kind: Endpoints, name: endpoints, namespaced: true}
        - {kind: Event, name: events, namespaced: true}
        - {kind: LimitRange, name: limitranges, namespaced: true}
        - {kind: Namespace, name: namespaces, namespaced: false}
        - {kind: Node, name: nodes, namespaced: false}
        - {kind: PersistentVolumeClaim, name: persistentvolumeclaims, namespaced: true}
        - {kind: PersistentVolume, name: persistentvolumes, namespaced: false}
        - {kind: Pod, name: pods, namespaced: true}
        - {kind: PodTemplate, name: podtemplates, namespaced: true}
        - {kind: ReplicationController, name: replicationcontrollers, namespaced: true}
        - {kind: ResourceQuota, name: resourcequotas, namespaced: true}
        - {kind: Secret, name: secrets, namespaced: true}
        - {kind: ServiceAccount, name: serviceaccounts, namespaced: true}
        - {kind: Service, name: services, namespaced: true}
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
    status: 404
    response:
      apiVersion: v1
      code: 404
      details: {kind: configmaps, name: retired}
      kind: Status
      message: configmaps "retired" not found
      metadata: {}
      reason: NotFound
      status: Failure
  - request: GET /api/v1/namespaces/default/configmaps/settings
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
  - request: GET /api/v1/namespaces/default/secrets?labelSelector=owner%3Dhelm%2Cname%3Dcache
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzRTUVFXdmpNQkNGLzhveTEzWE1XUFpxRS8yTzdCNXlDWU0wcmtVbFMxampRQWo1NzBVdVRXaDdLTXhCSTk0ODN2ZHVNRk5rTUdESlRnd04rSGxNWUc0dytxWEkyWEVPNmNvT0RDaFVldGVwWFk5SDFBWTdvL3AyVVAxZWE0MkhFelFRNkllRHZtdjFnQjNxL3ErdUI0NkxYWHdXbjJZdzhDKy9MT1Q0bDAweEI1YWFwUWpKV3NCQVdUTXZoUjA3dURkZ0oxcWtab3dzNUVpb3ZyOWdYSGdwNzc1ZGl5MytIa2Jlc3hvVTBaOERORURaLzM4b0xxcTZobVJmd2N4ckNBMEl4eHhJdUh4OFhDaXN6NjNZaVNOOTNtSnk0cmNJaU5qdHRqa2ltbTBxN2VqRDArR3AvdDRTbm1xY0I0QnFOcmFTeVZhOTQ1SFdJQnRERHRkelpKbFNyYnNVZ3Z0YkFBQUEvLzluclNncXp3RUFBQT09
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: cache, owner: helm, status: superseded, version: "2"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.cache.v2
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
        - data:
            release: SDRzSUFBQUFBQUFDLzRTUXdXcnpNQkNFWCtWbnI3OWpaTXRWYkQxSDJrTXVZU3V0YTFISkV0WTZFRUxldmNpbENTMkZ3aDYwWW1lWWI2NHdZeURRWU5CTUJCVzRlWXlncnpDNkpmUEpVdkx4UWhZMHRLSlZ1NmJkU1hFUVNvdEd0N0x1V3RrcnBjUndoQW84L2lHUSs3cFhRL2ZVRDRNc0FrdlpMQzZ4aXpOb2VFNXZDMXI2WjJKSW5yaGt5WXk4WnRCd2Q3MVZZQ1pjdUNRTXhHaVJzYngvUUp4cHlaK3VUUzFxOGI5VFk5ZnZPenU4Q2drVllISXY5NHR6VzF4OU5PK2c1OVg3Q3BoQzhzaVV2ejdPNk5mSGxzMUVBYjl2SVZwMld3UWhSTFBiNWlDRTNxYXdqczQvSEI3WHYzUjBMSEh1QUxMYTJISkNRMXNSSTY2ZU40YmtMNmRBUE1WU2RzNEl0NDhBQUFELy8xMnhZdW5OQVFBQQ==
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: cache, owner: helm, status: deployed, version: "3"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.cache.v3
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /apis/apps/v1
    status: 200
    response:
      apiVersion: v1
      groupVersion: apps/v1
      kind: APIResourceList
      resources:
        - {kind: ControllerRevision, name: controllerrevisions, namespaced: true}
        - {kind: DaemonSet, name: daemonsets, namespaced: true}
        - {kind: Deployment, name: deployments, namespaced: true}
        - {kind: ReplicaSet, name: replicasets, namespaced: true}
        - {kind: StatefulSet, name: statefulsets, namespaced: true}
  - request: GET /apis/apps/v1/namespaces/default/deployments/web
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "6"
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
            fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
            manager: kubectl-rollout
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
        observedGeneration: 9
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}], image: 'registry.example.com/web:1.0.0', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "6", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 9}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "6"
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
            fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
            manager: kubectl-rollout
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
        observedGeneration: 9
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: web, namespace: default}, spec: {selector: {matchLabels: {app: web}}, strategy: {}, template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}], image: 'registry.example.com/web:1.0.0', name: web, resources: {}}]}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "6"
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
            fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
            manager: kubectl-rollout
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:annotations': {'f:kubectl.kubernetes.io/restartedAt': {}}, 'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:resources': {}}}}}}}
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
        observedGeneration: 9
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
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
      resources: [{kind: HelmRelease, name: helmreleases, namespaced: true}]
  - request: GET /apis/helm.toolkit.fluxcd.io/v2/namespaces/flux-system/helmreleases/cache
    status: 200
    response:
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        annotations: {agent2flux/adopted-from: agentk, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        name: cache
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        chart:
          spec:
            chart: ./charts/cache
            reconcileStrategy: Revision
            sourceRef: {kind: GitRepository, name: flux-system}
            version: '*'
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
            message: ""
            observedGeneration: 1
            reason: Released
            status: "True"
            type: Ready
        lastAttemptedRevision: 1.0.0+46f4874d9b03
        observedGeneration: 1
  - request: PATCH /apis/helm.toolkit.fluxcd.io/v2/namespaces/flux-system/helmreleases/cache?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {annotations: {agent2flux/adopted-from: agentk, kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: cache, namespace: flux-system}, spec: {chart: {spec: {chart: ./charts/cache, reconcileStrategy: Revision, sourceRef: {kind: GitRepository, name: flux-system}}}, driftDetection: {mode: warn}, install: {createNamespace: true, remediation: {retries: 3}}, interval: 5m, maxHistory: 1, releaseName: cache, storageNamespace: default, targetNamespace: default, upgrade: {remediation: {retries: 3, strategy: rollback}}}}
    status: 200
    response:
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        annotations: {agent2flux/adopted-from: agentk, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: cache, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        name: cache
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        chart:
          spec:
            chart: ./charts/cache
            reconcileStrategy: Revision
            sourceRef: {kind: GitRepository, name: flux-system}
            version: '*'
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
            message: ""
            observedGeneration: 1
            reason: Released
            status: "True"
            type: Ready
        lastAttemptedRevision: 1.0.0+46f4874d9b03
        observedGeneration: 1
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
      resources: [{kind: Kustomization, name: kustomizations, namespaced: true}]
  - request: GET /apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/billing
    status: 200
    response:
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        annotations: {agent2flux/adopted-from: agentk}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        name: billing
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        commonMetadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}}
        deletionPolicy: Orphan
        force: false
        interval: 5m
        path: ./apps/prod/billing
        prune: true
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
        annotations: {agent2flux/adopted-from: agentk}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        name: cache
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        commonMetadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}}
        deletionPolicy: Orphan
        force: false
        interval: 5m
        path: ./apps/prod/cache
        prune: true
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
        annotations: {agent2flux/adopted-from: agentk}
        creationTimestamp: "2026-01-01T00:00:00Z"
        finalizers: [finalizers.fluxcd.io]
        generation: 1
        labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        name: shop
        namespace: flux-system
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        commonMetadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}}
        deletionPolicy: Orphan
        force: false
        interval: 5m
        path: ./apps/prod/shop
        prune: true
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
