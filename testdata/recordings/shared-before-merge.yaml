# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run "Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster|ErasesOnly"'
files:
  .gitlab/agents/dev/config.yaml: |
    gitops:
      manifest_projects:
        - id: iac/kubernetes
          paths:
            - glob: k8s/**/*.yaml
  .gitlab/agents/prod/config.yaml: |
    gitops:
      manifest_projects:
        - id: iac/kubernetes
          paths:
            - glob: k8s/**/*.yaml
  k8s/shop/login.yaml: |
    {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: shop}}
  k8s/shop/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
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
              image: web:1
  k8s/site/page.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: page
    data:
      key: value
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
        - data: {default_login__Secret: "", default_page__ConfigMap: "", default_web_apps_Deployment: ""}
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {cli-utils.sigs.k8s.io/inventory-id: 1-101}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:default_login__Secret': {}, 'f:default_page__ConfigMap': {}, 'f:default_web_apps_Deployment': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:cli-utils.sigs.k8s.io/inventory-id': {}}}}
                manager: e2e.test
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: inventory-1-101
            namespace: default
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
      kind: ConfigMapList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces/default/configmaps/page
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {team: site}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:team': {}}}}
            manager: kubectl-label
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: page
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/page?dryRun=All
    body: [{op: add, path: /apiVersion, value: v1}, {op: add, path: /data, value: {key: value}}, {op: add, path: /kind, value: ConfigMap}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: site, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: page}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: site, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:labels': {}}}
            manager: kubectl-label
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: page
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: PATCH /api/v1/namespaces/default/configmaps/page?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {key: value}, kind: ConfigMap, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: site, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: page, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {key: value}
      kind: ConfigMap
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: site, kustomize.toolkit.fluxcd.io/namespace: flux-system, team: site}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}}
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
            fieldsV1: {'f:data': {'f:key': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: page
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
  - request: GET /api/v1/namespaces/default/secrets/login
    status: 200
    response:
      apiVersion: v1
      data: {token: cGF0Y2hlZC1zM2NyZXQ=, user: c2hvcA==}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101}
        creationTimestamp: "2026-01-01T00:00:00Z"
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:user': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:token': {}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: login
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/login?dryRun=All
    body: [{op: add, path: /apiVersion, value: v1}, {op: add, path: /data, value: {user: c2hvcA==}}, {op: add, path: /kind, value: Secret}, {op: add, path: /type, value: null}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: login}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: v1
      data: {user: c2hvcA==}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:user': {}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: login
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/default/secrets/login?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {user: c2hvcA==}, kind: Secret, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: login, namespace: default}}
    status: 200
    response:
      apiVersion: v1
      data: {token: cGF0Y2hlZC1zM2NyZXQ=, user: c2hvcA==}
      kind: Secret
      metadata:
        annotations: {config.k8s.io/owning-inventory: 1-101, kustomize.toolkit.fluxcd.io/ssa: Merge}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:stringData': {'f:user': {}}}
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
            fieldsV1: {'f:data': {'f:user': {}}, 'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: login
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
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
        annotations: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2"}
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 3
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:replicas': {}}}
            manager: autoscaler
            operation: Update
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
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
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {path: /, port: 80, scheme: HTTP}, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {path: /, port: 80, scheme: HTTP}, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {path: /, port: 80, scheme: HTTP}}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {port: 80, scheme: HTTP}}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {port: 80}}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {httpGet: {scheme: HTTP}}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - field: spec.template.spec.containers[0].livenessProbe.httpGet.port
            message: 'Invalid value: 0: must be between 1 and 65535, inclusive'
            reason: FieldValueInvalid
        group: apps
        kind: Deployment
        name: web
      kind: Status
      message: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].livenessProbe.httpGet.port: Invalid value: 0: must be between 1 and 65535, inclusive'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - field: spec.template.spec.containers[0].env[0].valueFrom.fieldRef.fieldPath
            message: Required value
            reason: FieldValueRequired
        group: apps
        kind: Deployment
        name: web
      kind: Status
      message: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].env[0].valueFrom.fieldRef.fieldPath: Required value'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - field: spec.template.spec.containers[0].env[0].valueFrom
            message: 'Invalid value: "": must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`'
            reason: FieldValueInvalid
        group: apps
        kind: Deployment
        name: web
      kind: Status
      message: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].env[0].valueFrom: Invalid value: "": must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', imagePullPolicy: IfNotPresent, livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 422
    response:
      apiVersion: v1
      code: 422
      details:
        causes:
          - {field: 'spec.template.spec.containers[0].env[0].name', message: Required value, reason: FieldValueRequired}
        group: apps
        kind: Deployment
        name: web
      kind: Status
      message: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].env[0].name: Required value'
      metadata: {}
      reason: Invalid
      status: Failure
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All
    body: [{op: add, path: /apiVersion, value: apps/v1}, {op: add, path: /kind, value: Deployment}, {op: add, path: /spec, value: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10, selector: {matchLabels: {app: web}}, strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: 'web:1', imagePullPolicy: IfNotPresent, name: web, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}], dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}}}}, {op: add, path: /metadata/annotations, value: {config.k8s.io/owning-inventory: 1-101, deployment.kubernetes.io/revision: "2", kustomize.toolkit.fluxcd.io/ssa: Merge}}, {op: add, path: /metadata/creationTimestamp, value: "2026-01-01T00:00:00Z"}, {op: add, path: /metadata/generation, value: 4}, {op: add, path: /metadata/labels, value: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}}, {op: add, path: /metadata/name, value: web}, {op: add, path: /metadata/namespace, value: default}, {op: add, path: /metadata/uid, value: 00000000-0000-0000-0000-000000000000}]
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {.: {}, 'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}}}
            manager: agent2flux
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - image: web:1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: web, namespace: default}, spec: {replicas: 1, selector: {matchLabels: {app: web}}, strategy: {}, template: {metadata: {labels: {app: web}}, spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}], image: 'web:1', livenessProbe: {failureThreshold: 3, httpGet: {path: /, port: 80, scheme: HTTP}, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}, name: web, resources: {}}]}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:env': {'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {'f:fieldRef': {}}}}, 'f:image': {}, 'f:livenessProbe': {'f:failureThreshold': {}, 'f:httpGet': {'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}, 'f:name': {}, 'f:resources': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: web, namespace: default}, spec: {replicas: 1, selector: {matchLabels: {app: web}}, strategy: {}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: 'web:1', name: web, resources: {}}]}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}, 'f:resources': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
            time: "2026-01-01T00:00:00Z"
        name: web
        namespace: default
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - request: PATCH /apis/apps/v1/namespaces/default/deployments/web?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}, creationTimestamp: null, labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}, name: web, namespace: default}, spec: {selector: {matchLabels: {app: web}}, strategy: {}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: 'web:1', name: web, resources: {}}]}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          config.k8s.io/owning-inventory: 1-101
          deployment.kubernetes.io/revision: "2"
          kustomize.toolkit.fluxcd.io/ssa: Merge
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 4
        labels: {kustomize.toolkit.fluxcd.io/name: shop, kustomize.toolkit.fluxcd.io/namespace: flux-system}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:config.k8s.io/owning-inventory': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
            manager: agentk
            operation: Apply
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:replicas': {}}}
            manager: autoscaler
            operation: Update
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
            fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"web"}': {'f:env': {.: {}, 'k:{"name":"POD"}': {.: {}, 'f:name': {}, 'f:valueFrom': {.: {}, 'f:fieldRef': {}}}}, 'f:livenessProbe': {.: {}, 'f:failureThreshold': {}, 'f:httpGet': {.: {}, 'f:path': {}, 'f:port': {}, 'f:scheme': {}}, 'f:periodSeconds': {}, 'f:successThreshold': {}, 'f:timeoutSeconds': {}}}}}}}}
            manager: kubectl-patch
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:kustomize.toolkit.fluxcd.io/ssa': {}}, 'f:labels': {'f:kustomize.toolkit.fluxcd.io/name': {}, 'f:kustomize.toolkit.fluxcd.io/namespace': {}}}, 'f:spec': {'f:selector': {}, 'f:strategy': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"web"}': {.: {}, 'f:image': {}, 'f:name': {}, 'f:resources': {}}}}}}}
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
              - env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]
                image: web:1
                imagePullPolicy: IfNotPresent
                livenessProbe:
                  failureThreshold: 3
                  httpGet: {path: /, port: 80, scheme: HTTP}
                  periodSeconds: 10
                  successThreshold: 1
                  timeoutSeconds: 1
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
        observedGeneration: 3
        readyReplicas: 2
        replicas: 2
        updatedReplicas: 2
  - {request: GET /apis/kustomize.toolkit.fluxcd.io, status: 404, response: "404 page not found\n"}
