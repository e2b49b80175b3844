# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run "Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster|ErasesOnly"'
files:
  .gitlab/agents/prod/config.yaml: |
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
  charts/cache/Chart.yaml: |
    apiVersion: v2
    name: cache
    version: 1.0.0
  k8s/billing/invoices.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: invoices
    data:
      key: value
  k8s/billing/licence.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: licence
      namespace: default
    immutable: true
    stringData:
      key: second-s3cret
  k8s/billing/rates.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: rates
      namespace: default
    immutable: true
    data:
      tax: high
  k8s/shop/banner.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: banner
    data:
      key: value
  k8s/shop/login.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: login
      namespace: default
    stringData:
      password: committed-s3cret
  k8s/shop/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
    data:
      colour: blue
  k8s/shop/web.yaml: |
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
  - request: GET /api/v1/namespaces/default/configmaps/banner
    status: 200
    response:
      apiVersion: v1
      data: {key: someone}
      kind: ConfigMap
      metadata:
        creationTimestamp: "2026-01-01T00:00:00Z"
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {.: {}, 'f:key': {}}}
            manager: kubectl-create
            operation: Update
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
    status: 404
    response:
      apiVersion: v1
      code: 404
      details: {kind: configmaps, name: invoices}
      kind: Status
      message: configmaps "invoices" not found
      metadata: {}
      reason: NotFound
      status: Failure
  - request: PATCH /api/v1/namespaces/default/configmaps/invoices?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {key: value}, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: invoices, namespace: default}}
    status: 201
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
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/configmaps/rates
    status: 200
    response:
      apiVersion: v1
      data: {tax: low}
      immutable: true
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:tax': {}}, 'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: rates
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/rates?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {tax: high}, immutable: true, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: rates, namespace: default}}
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - {field: data, message: 'Forbidden: field is immutable when `immutable` is set', reason: FieldValueForbidden}
        kind: ConfigMap
        name: rates
      kind: Status
      message: 'ConfigMap "rates" is invalid: data: Forbidden: field is immutable when `immutable` is set'
      metadata: {}
      reason: Invalid
      status: Failure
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
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {team: shop, tier: web}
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
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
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
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:immutable': {}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:key': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: licence
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/licence?dryRun=All
    body: [{op: add, path: /apiVersion, value: v1}, {op: add, path: /data, value: {key: c2Vjb25kLXMzY3JldA==}}, {op: add, path: /immutable, value: true}, {op: add, path: /kind, value: Secret}, {op: add, path: /type, value: null}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: licence}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - {field: data, message: 'Forbidden: field is immutable when `immutable` is set', reason: FieldValueForbidden}
        kind: Secret
        name: licence
      kind: Status
      message: 'Secret "licence" is invalid: data: Forbidden: field is immutable when `immutable` is set'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: PATCH /api/v1/namespaces/default/secrets/licence?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {key: c2Vjb25kLXMzY3JldA==}, immutable: true, kind: Secret, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: billing, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: licence, namespace: default}}
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - {field: data, message: 'Forbidden: field is immutable when `immutable` is set', reason: FieldValueForbidden}
        kind: Secret
        name: licence
      kind: Status
      message: 'Secret "licence" is invalid: data: Forbidden: field is immutable when `immutable` is set'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: GET /api/v1/namespaces/default/secrets/login
    status: 200
    response:
      apiVersion: v1
      data: {password: cm90YXRlZC1zM2NyZXQ=, token: cGF0Y2hlZC1zM2NyZXQ=}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:password': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:password': {}, 'f:token': {}}}
            manager: kubectl-patch
            operation: Update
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
            fieldsV1: {'f:data': {'f:password': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:password': {}}}
            manager: agentk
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
  - request: PATCH /api/v1/namespaces/default/secrets/login?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {}, kind: Secret, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: login, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {password: cm90YXRlZC1zM2NyZXQ=, token: cGF0Y2hlZC1zM2NyZXQ=}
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
            fieldsV1: {'f:data': {'f:password': {}, 'f:token': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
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
    response: {apiVersion: v1, items: [], kind: SecretList, metadata: {resourceVersion: "1"}}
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
  - request: GET /apis/apps/v1/namespaces/default/deployments/web
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "4"}
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 7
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {'k:{"name":"DEBUG"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}}}}}}}
            manager: kubectl-set
            operation: Update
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
                image: registry.example.com/web:hotfix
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
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
        observedGeneration: 7
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}, {name: DEBUG}], image: 'registry.example.com/web:1.0.0', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "4", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 8}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "4"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 8
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:image': {}}}}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {'k:{"name":"DEBUG"}': {.: {}, 'f:name': {}}}}}}}}}
            manager: kubectl-set
            operation: Update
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
              - env: [{name: MODE, value: fast}, {name: DEBUG}]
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
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
        observedGeneration: 7
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}, {value: "on"}], image: 'registry.example.com/web:1.0.0', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "4", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 8}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - {field: 'spec.template.spec.containers[0].env[1].name', message: Required value, reason: FieldValueRequired}
        group: apps
        kind: Deployment
        name: web
      kind: Status
      message: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].env[1].name: Required value'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}], image: 'registry.example.com/web:1.0.0', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "4", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 8}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "4"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 8
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:image': {}}}}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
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
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
        observedGeneration: 7
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}, {name: DEBUG, value: "on"}], image: 'registry.example.com/web:hotfix', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "4", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 8}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "4"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 8
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {'k:{"name":"DEBUG"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}}}}}}}
            manager: kubectl-set
            operation: Update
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
              - env: [{name: MODE, value: fast}, {name: DEBUG, value: "on"}]
                image: registry.example.com/web:hotfix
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
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
        observedGeneration: 7
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 2, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: MODE, value: fast}], image: 'registry.example.com/web:1.0.0', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "4", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 8}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "4"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 8
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:image': {}}}}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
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
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
        observedGeneration: 7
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
          deployment.kubernetes.io/revision: "4"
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
            message: ReplicaSet "web-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
        observedGeneration: 7
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - {request: GET /apis/helm.toolkit.fluxcd.io, status: 404, response: "404 page not found\n"}
  - {request: GET /apis/helm.toolkit.fluxcd.io/v2, status: 404, response: "404 page not found\n"}
  - {request: GET /apis/kustomize.toolkit.fluxcd.io, status: 404, response: "404 page not found\n"}
