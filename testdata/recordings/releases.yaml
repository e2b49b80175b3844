# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run "Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster"'
files:
  .gitlab/agents/prod/config.yaml: |
    gitops:
      charts:
        - {release_name: behind, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/behind}}}
        - {release_name: hooked, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/hooked}}}
        - {release_name: kept, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/kept}}}
        - {release_name: random, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/random}}}
        - {release_name: unready, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/unready}}}
        - {release_name: nulled, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/nulled}}}
  charts/behind/Chart.yaml: |
    apiVersion: v2
    name: behind
    version: 1.0.0
  charts/behind/templates/storage.yaml: |
    {{- if .Values.volume }}
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: behind
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
    {{- else }}
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: behind
    {{- end }}
  charts/behind/templates/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}
    spec:
      selector:
        matchLabels: {app: {{ .Release.Name }} }
      template:
        metadata:
          labels: {app: {{ .Release.Name }} }
        spec:
          containers:
            - name: main
              image: registry.example.com/main:1
              {{- if .Values.debug }}
              env: [{name: DEBUG, value: "1"}]
              {{- end }}
  charts/hooked/Chart.yaml: |
    apiVersion: v2
    name: hooked
    version: 1.0.0
  charts/hooked/templates/job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: hooked
      annotations:
        helm.sh/hook: pre-install,pre-upgrade
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: registry.example.com/main:1}]
  charts/kept/Chart.yaml: |
    apiVersion: v2
    name: kept
    version: 1.0.0
  charts/kept/templates/secret.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: {{ .Release.Name }}
    data:
      password: {{ dig "data" "password" (randAlphaNum 16 | b64enc) (lookup "v1" "Secret" .Release.Namespace .Release.Name) }}
  charts/nulled/Chart.yaml: |
    apiVersion: v2
    name: nulled
    version: 1.0.0
  charts/nulled/templates/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}
    spec:
      selector:
        matchLabels: {app: {{ .Release.Name }} }
      template:
        metadata:
          labels: {app: {{ .Release.Name }} }
          annotations:
        spec:
          containers:
            - name: main
              image: registry.example.com/main:1
  charts/random/Chart.yaml: |
    apiVersion: v2
    name: random
    version: 1.0.0
  charts/random/templates/secret.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: {{ .Release.Name }}
    data:
      password: {{ randAlphaNum 16 | b64enc }}
  charts/random/templates/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}
    spec:
      selector:
        matchLabels: {app: {{ .Release.Name }} }
      template:
        metadata:
          labels: {app: {{ .Release.Name }} }
          annotations:
            checksum: {{ include (print .Template.BasePath "/secret.yaml") . | sha256sum }}
        spec:
          containers:
            - name: main
              image: registry.example.com/main:1
  charts/unready/Chart.yaml: |
    apiVersion: v2
    name: unready
    version: 1.0.0
  charts/unready/templates/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}
    spec:
      selector:
        matchLabels: {app: {{ .Release.Name }} }
      template:
        metadata:
          labels: {app: {{ .Release.Name }} }
        spec:
          containers:
            - name: main
              image: registry.example.com/main:1
              command: [never-ready]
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
    response: {apiVersion: v1, items: [], kind: ConfigMapList, metadata: {resourceVersion: "1"}}
  - request: GET /api/v1/namespaces/shop/configmaps/behind
    status: 404
    response:
      apiVersion: v1
      code: 404
      details: {kind: configmaps, name: behind}
      kind: Status
      message: configmaps "behind" not found
      metadata: {}
      reason: NotFound
      status: Failure
  - request: GET /api/v1/namespaces/shop/persistentvolumeclaims/behind
    status: 200
    response:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations: {meta.helm.sh/release-name: behind, meta.helm.sh/release-namespace: shop}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:status': {'f:phase': {}}}
            manager: e2e.test
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:accessModes': {}, 'f:resources': {'f:requests': {.: {}, 'f:storage': {}}}, 'f:volumeMode': {}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: behind
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}
      status: {phase: Bound}
  - request: GET /api/v1/namespaces/shop/secrets/kept
    status: 200
    response:
      apiVersion: v1
      data: {password: V2ZxZ3pzWXNDRXI2QWpXYg==}
      kind: Secret
      metadata:
        annotations: {meta.helm.sh/release-name: kept, meta.helm.sh/release-namespace: shop}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:type': {}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: kept
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/shop/secrets/kept?dryRun=All
    body: {}
    status: 200
    response:
      apiVersion: v1
      data: {password: V2ZxZ3pzWXNDRXI2QWpXYg==}
      kind: Secret
      metadata:
        annotations: {meta.helm.sh/release-name: kept, meta.helm.sh/release-namespace: shop}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:type': {}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: kept
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: GET /api/v1/namespaces/shop/secrets/random
    status: 200
    response:
      apiVersion: v1
      data: {password: U1k5dk1sa0tsWVlPOHpJVg==}
      kind: Secret
      metadata:
        annotations: {meta.helm.sh/release-name: random, meta.helm.sh/release-namespace: shop}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:type': {}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: random
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: PATCH /api/v1/namespaces/shop/secrets/random?dryRun=All
    body: {}
    status: 200
    response:
      apiVersion: v1
      data: {password: U1k5dk1sa0tsWVlPOHpJVg==}
      kind: Secret
      metadata:
        annotations: {meta.helm.sh/release-name: random, meta.helm.sh/release-namespace: shop}
        creationTimestamp: "2026-01-01T00:00:00Z"
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:type': {}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: random
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Dbehind
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzVSVjdYT2l1aGYrVjVqOHZ0b1djRzFYWm40ZmhGYWtMM3JWbGdqcnpwMGtSTWcyQ1Z3U3JOcnhmNzhUWEsyN3MvZk5MM0tlbkpjbmgrY2Mzb0ZFZ2dJUFlGb3dtWUVPWUhKVkF1OGRyRml0OU84WnJYaTVwUm53Z0d1NzF4ZU9lOUcxbisyZTUzNzIzUDVsMTdHNzltZW5kNU9DRHVEb1B3WmtsRlBkdXJhR0lqV3JOQ3NsOEVBa2xVYWNXNlFVbFhFQ0hhQTAwbzBDSGppVjJIY0FLVkN0RFYxQk5jcVFSdWI1NXl1dGFhME9hWjFMKzlJR0hZQXFGcC9BdFdzeThaSzhBazgybkhlQXBxTGlTRk1GdkMrbmRDZndTdW15UmptOTNDTEJEZk8yTEtCZHBhT1FpeWpvd1FSdW5IVHgxR1NpcnpMbzhHams5QU14ZkVOeHlva2NWOWo5ZEIyTmtrMGdkSVhGOURvYStpMU91ak9PNVF4aWQrTmdHTi9pY0ZqaGFhWFR4YXhJdzZHZFBKY1BVZUEzQ1hUNGhQa3NoWVdKZnlCZG55ZTc5cXhJM0RFbjNmRVl1ek5PZG1VT25YdWV3Tm1DQ0c2bkwvMG1jZU1zWUlPY2lIaUh1L0UyY2VQZGhQazNSTVNiRE1hN2JQUjBIWTMwTGd2NzJ3Um1mTUlHbTVuTCs2dHBkVU8zZHA3Q3pTNmQrOFl1U01oaHVyamZJZGh2SnN4M242WlZqV0R2ZGNMOFcrejJCSUxaT0ZrTUhqQ003UVRPaWl5OHV6YTFzUmpxOUxuTUV4R1h4aitRK3VaeDduTXNwdmxxWVQrQWZlY1hmWCtqK0tlZUp3dS9pa1c4SlM1ZjQyOWxuaXo4TjdMdG4vTzRTeGUrd2wydVU5aXpBK0h3TEJ5K0pvdFpNY25MUEFwN0JZWXY1cjQzVWRDYnAzRERrOFdZUDc2MmVNdmxyTGU3OXJ3N1c1TnZ4aDdrVWVnVVdUZ3VuOE1oTTMweGZUUWN6RC9kRHBvWEVhc1VEbmZwdkRkSnZ1c2dHdGttbDUxQzV3MkhRenQ5UHVYNmtadkJBbDhsOEo3and6c3B5R2p3ZDF6ejFmUVE5OEY1ME5xSjIyOHlveVhUcXpNOENnYjYxSVBRS1JEOGRINldSeUhYQnczNDJ4Um1ScDliT3U5eEdnNDFDVGY4VVl6WGVON1hDZVRONU52ZGo3R2o5cDFXS1JzMHNSZ3FvNjFITWVPSmpHVTdEK3pNTi9BNWxzbDFOTlEzUjIzTTd1SWdmaUVxR3FVRkhzVkdoK3hwZnQ5ZlRNdjh2TTVoN3VJbURZd215LytEL2RjT1dDUGVtUEU5ekxNaUJSWG9hSzBZUHg2WkRWTEtGY3ZOMnNnb2JuTGc2YnFoSGJBdWVXUGtaNng5QndnazJZb3FEVHh3Y1hHeGxQK3o1bVZURStwWmh5MXo5ZXZ0c0pRZm04YXoxczVTdmpLWmVkWnZCbEthU2gyM2RRS09tRmpLNHhMemx0S3lqUHlQNlpkU1ZaUzBNQ0tFS3ZWVVpsUjUxcGNaUlJtc21hWVRTZWhYYzE1VDFUSlRudlZlMHo4YXFyUjUvTTdLczV5UTdmZEwrVSszT003YWp6ZEFWYVd1UHE1eDIyNWlRYVgrZDl3VjVaVG9zbTROeXhKSWsrSVJZY29OUTFSVnh4QnJieHlPWkk3ZTV3WE1qLzlscEdXZFNwb2ZLYVZHVE5KYW5TREx1dmhPVWlBbVAxRExZcUp0VTAxenBuUzl2YVFiWkQ1Qmw2UVVWOGJYYzg2OXFWeDcxcGYzUTZyYk8vOGw3Rml0OWp4ckNad2wySDlkeXZNdmtOTnAxNXFxRURHN1RSVmxCZlovQmdBQS8vOC9EYWxXaFFjQUFBPT0=
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: behind, owner: helm, status: deployed, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.behind.v1
            namespace: shop
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Dhooked
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzVSVTMzUGlOaEQrVnp6N2JNQ0lnWnoxZHRDYTV0SzV0RWtPYkM2WmpDUUxXNkJmWThsdUlNUC8zcEU1NkxWemZUaWV0THZmZnJ2ZTNZOTMwRVJ4d0ZBYnMrY2x4Q0QwMWdCK2g2MW9uSDh0dVpYbXdFdkFnQkkwRzR6UllKSThKVk9NUG1DVUR0T2JOUG1RVGljM0c0aEJrcDlNS0xua3ZvZjJobU9Oc0Y0WURSaHV0Zk5FeW9nWlpRTUlZbkNlK05ZQmhtdUpVd3lzSm8wUDdTcnVTVWs4Q2UvL2ZsTEhHM2VtSFErVFlRSXhFQ3RXVjJlSEFwTTBiQTlZdDFMRzRMbXlrbmp1QUgrOTBsMmRvNTJod3dOUk1uVGRsNFFpbjl1VldoMFlraDNkbWFwUVdWS2dxaXQzdjk0UkpOdk5MNlo2VktsWXFMRXNsOW0reUIvcSs4cFV0OHRwVGRkZlpyZkx1cVBJeTgzSDRNdGFxdEtreUI4c1JkTmpqMXQ4ck1oeTVlamo5RWdXcWFFb2JlN0YvQyttdm5peW5oN0xaZWJvNHEyM3kzeXVtY3IybXovdGtTMVh1ejcvdHdkSjg3a3I4Z2Q1NFdPVHVTeU81aTY4ZTF1dEFzK2h6T1lkWGNvZGZ6TFZrMXFoVFg1N3hSUW9iY3RsWm1uNDFxT3AxaFBmRnV1eHZCZHpYNnhsKy90aWJ1azYwNXNuRS9nMHlUOG5UTy9iVFY3WG9mN21jYnFqS09ub09yTjBaOTYycStRT1RpOHhkRVMyWWR6bitUdFdjMFV1MWxiSVMrZ1U5MXY5MTE2dWE5NExIVzdwazZFUWd5Vyt2Z1pIUDl5ZElscHN1Zk9BdjdzSEhGSGlXVDNxeHM4NkVPTG9rNkhQK25KZStGbEhVU2lNb3pOMXNJbld4cE53dWE2UFIxSE5wUnE2ZWhRd09MSU5INGp6UWNmaDNkcXFJU1YvMXM1eTFtZGMrdnVXZnZXSFg4T2RKNDMvdzBqQkRqajZ6RHZlWEdMTWFFK0U1bzNEMGRmM2MxK0tDQjFIUXBHSzQ2amhsWEMrT1F6NUd3bEtHaktqUmdHQng2Y1hpSUYzWFBzd1R2aXV5VEMrZjlxRWwyL1NibG9kMU5WM3c4dFg0bitrOFVreVJDZ1p6MjRRbWdXTlh3VDh2L2p4RUtVb25VMVNGT0MySmk0czliRmxqUFB5TFBMei84U3JEUk1RdlNpQjhxMXArQ0RNZDhBYTNnOGZYdnBMdXVoNkhQY1g0aXhoZ2RIVnhzTHA3d0FBQVAvL1dCeSt4UEFFQUFBPQ==
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: hooked, owner: helm, status: deployed, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.hooked.v1
            namespace: shop
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Dkept
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzVTUzNXNmJRQkNGWHdWTmI3RUQ2OWhKVnNwRjdOU1UvRGhLYlBOWHFtcTlyQUd6dXlCMmNXeEhmdmNLSXJ1dDFKdmVNWWZobThQTStRQkpCQU1NQmFzMG1KRExkUW40QTlaNXJmVFBoRlc4M0xNRU1DQUxqWG8yNmcyc2hUWEU2Qm9QN1A3bDVXZ3dHdHJYVnhHWXdNbC9mcEF3em5UWDJoV0sxbm1sODFJQ0JsY3FUVGczYUNtcXRnbE1VSnJvUmdHRzg0aWpDVFFqdFc3dENxWkpRalJwbi8vK29TMnIxU2ZVN2x0OUMwd2dWZTZkeFMxcU9ieWtCV0RaY0c2Q1pxTGlSRE1GK1BzWmRoWXZGS00xMC8wOUVieTEzYzJFTUJoWG52RDJGUEh0YWxPbXllYnJJMEc4aWU3TGRJbThEUldlTlJFMlQ1eHBFUVp2MlV0YXBxNHp6RmIrY3VSKzAxZnVaRGlQL0IwUGd4bC9Lam85WFFmV1krUk1yWEJSUHJxVDhYc1l6QTRKdXRtM1REWlFhZVJ3NlU0ZU9wNmIzK1hVbVI3b0lObFM4WnE3azJ3ZitzUGkxZCs5RTJmNmt2aFcrcndJMC9Wa25NODJiM3dsbml0M2txa1Z1cW1UNEM1MVpiaHJHU2V2Ym43WExJV25Jbjk2aU9iRGw5QzNPUjJNc3hBdDB5Zit3RmVPbDFHMGJCWmlxcU41MFhtRjR3OFR0b1EzN2VZK1Y2bG94Z1E1VmV1Y24xNGRUUkJFNW11bU5HRG85WHF4L0dMTXk2YW1EQnZ0NFM3K3VmQlkvcjRkTnJaMkxJdGNKdGlZZHkyeFBLVUF4OUl3MnN0OXdtSjVGaXVpMUh0Wko5andVTFNMQnRYQkQyYjNiNEdMWHYwcUNOUGIyMWorR1JyYjdCS2dLa0xiR0tpc3JPRDRLd0FBLy8vTGJiNzlOQU1BQUE9PQ==
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: kept, owner: helm, status: deployed, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.kept.v1
            namespace: shop
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Dnulled
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzVSVDcyL3FOaFQ5Vnl6dmE2QkpXTnBYUys4RFlRT3kxNEplNlNNaFk1b2N4eVF1L3FYWVNRc1YvL3ZrdFBDNlRadjAvQVh1OFQzbm5zam52a0tKQllVSXlwWnpXa0lQTXJsVEVMM0NIV3VNL2JPa21xc0RMU0dDb1I5ZUQ0SndNUElmL1FpRm45QW9HSDc2MlkvQ20xRVU1ZENESFA4Z29hU2MycjYxTHd4cG1MWk1TWWhnSW8zRm5BT2loSFpOMElQR1l0c2FpT0JseE1tRHBNYU5kWFlGdGJqRUZydi8vL3lrampibVRUWVkra01mZWhCcnRyNkFYZWlVdUNKN2lCekhnNVlLemJHbEJxTGZMM0lYOE9xWkZzTURGdHk1N2tmQ1RSYnJ0VmdmU01pNzRrbFZteXgrSm9mYjhQNnJibkFhN1pjcy9qWFBZbE9NdU0zVHlKK0lnSmV6Nlg2VFBkVExTbFhKTEtxTDlOdDFNcmMzeVNSYTVla0wzMlFMZnJmdjhXcVgrVi9JS09hYm8vcVNUT0pqZno5NjZNaVRxOGRWTWd2cWNyWlFqN01weTlPWDQ1TEZOODZEKzZXSGNmdE5yRTJlVG8vNUtscHUwb0FuOCtBMm1mdE95OC9UNExtWVRmMzg4YUwxZDI4T204Um1rLzdHaS9tOTgxaVQrZmovdkZhN3J4ZGVYWWlvSzJkVEg2ZTNMVG0rejVndm52UDAvbnJDeG05OXMwVlh5SWNhcHhFbjhnTStHVmQzcTdoMW5wY3N0cHVVdHgvdmtrbXNpM1FxODBkVkViR1dPRnY0Uk83YlBLdnJJb3ROdm9xZWl0RHZpblNxaXlmMU1xaytmNGFuUHp6WVlkNjY1MzE3YjBOcUt2QzUyakYrdmpwNVVHREpkdFJZaU9CZ01OaktuOEJLdFEyaENMemw2K3JmdWRqSzcvbENBR3R0cnJwZ0svZE1sZ2o4MHFkWFVHbTM4aHhhdEpVQXVKaWRSYmZTYUVwNjJGQk9pVlZOWHdBZ3NDWDFIUzRvTndpOFlxM1BGSEJ5RFdjejUrNlBBOXpoLzhsMEIwdXBMSFlyYU40WkZ4dnVFQ1V0WnBJMjVnSUJNSGczTGpDVDMxRUFtTUFWUmFDaEZUTzJPUXpwQzNhclBDUktYTGxlRkd6bHg5ME12SDdSak1iRWJadXBsWWFudndJQUFQLy9QbjdSbFo4RUFBQT0=
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: nulled, owner: helm, status: deployed, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.nulled.v1
            namespace: shop
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Drandom
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzV4VTdXN2lPQlI5bGNqN0YyamlOS1dKMUIvQUZBaWw3YlpBdnBiVnluR2NMeHduaWgwWXFIajNsVU9oN1dwMlJydVJFUEh4dmVlZVkrZmVOOEJRUVlBRmFzU2lzZ0Fka0xHNEJOWWJpTE9haTc4aVV0RnlUeUpnQWFqQ202NEd1N3E2VkEwTDNsbzY3RjFycG03Y1hCdGFBRHFBb3YrWUVCRktSQnZhTGppdXMwcGtKUU1Xc0JrWGlGSUZsMFVsZzBBSGNJRkV3NEVGTGlXT0hZQlRWQXNwdHlBQ1JVZ2crZjVQUzF0Uzh4T3QxbE43S3VnQVZHWE9CZHhDeVVSTHZBRVdheWp0QUVHS2lpSkJPTEQrdU5CZHdDdE9jRTFFYjQ4S0tvVzNWWUh2RFN1bmNQWVkwbTJZbDBtVTN6OGdTSnZnVzVtc29KUGp3bEZIaFVhanlYamplNi9wYzFJbTlzUklRM2QxWTA5RjN4NFppOEQ5VG4zdmljNDNMWjdFbnZvUVRNYXF2eXdmN05GdzUzdFBod2lhZThsSmRKN2dZdHdFOTJPT0oybTZaSTZ3djkxRGU3cEwvTnhYQTlmSTdhbG1qcEs3TzNEcy9NREdqb1MvOE9CN3d4M2VtL0R4cGFxUmEyeWVzK0Y5NEExNXFGTVJ1TWIvOG9QMUlmVVByWjlEdTYrL2JuRXUxNFBFbm1ocE5Ia3FsNU54RnJqZkQ4L1pzQzgxeUgreUh6U3J3dUdCT3o0RUMrUFpkelVxL2RsVFZYS3BnYXZ0d3NsWURaWVhycS9hSkRZYWN0K2QwWEQ2S0RXbWVEcjRtZFlrZnJua3BXRmhiS1BKV0VXdTJlRERlNDNUWG80bVRvNzBKeTFjbnU0RnVVWWVUcDFOc0JpVWVEcXJRdmFTek9rckRiMGg5NzFYT3QvTVVneWRGOTk3TGUyUnZjWHYzOGVjMFRSMGQ5bkRZdERJZThRd1RSL3pGY1M2STlxN3pOcDZCenh4OGsrZThoQWFxdS9TSnZCbWh3OWMvdFFrTE1ZaVdKWko2STZyOE12ZUlFR3VsZ1pRM3RlTUJwQWVvdW5NbUJmT3RkK2U1YXJ4b1NubVVFdVJlMzN6K0ZMZWdlT2ZIYkJGdEpHZGNXb1ZqbE5Tb1BNcXp1aDU2OWdCQldKWlRMZ0FGdWgydTJ2Mm03SW9teG9UU3ptMTV0VVBXMnJOUHJyVFVyYmFtbTB5RmxuS29nMVpzM09uVzJ1bUtQS2pQdE90MlFXdUVPZTdzbzRzWmFWdGpHaWpjYVFLN2pyMDkrZHBOWE9TdTdzMSs1V2tjM3Q4MVlPcWlsOTlpUHJXenFLQ3NKOEw0eFhCTGN3SkpWaVVkYnRRbEFJSm5NNVJTQ2kzbERkVVZlY1U1U2dEem1MTzBaOEx5SWYrYTZaOEVHT2xRSEtnOGt1R291Q1U0QTF2Q2t1SisxcWt4bkdrR1RveWIyQVkzMFpHRkNPZHhBU3IrblVmM1NLemIrcW1nV0VmcWFZSll6VXlieldraCtqV2pCQTVjVjZzdGVRbEV5aGpwUDVjc2Z0K0dBWEsyQWVxS0ZtQkVubEdKTW00cVBjOThoM0pZZC9EWlhFbFl5MXR6VDVQYjYzVHpqQmVJU3dIR1UvTENoei9EZ0FBLy84TG9mU1J3UVlBQUE9PQ==
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: random, owner: helm, status: deployed, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.random.v1
            namespace: shop
            resourceVersion: "1"
            uid: 00000000-0000-0000-0000-000000000000
          type: helm.sh/release.v1
      kind: SecretList
      metadata: {resourceVersion: "1"}
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Dunready
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzVSVFlYT2pOaEQ5S3hyMUszWUFsNlRSTitNZW1DWVhUK0tjTVp4dk9rTElvRmdTREJJa0pPUC8zaEU1RTdlWmRxYjZZdS9UN3R2SDZ1MGJsRmhRaUdBckc0cnpIbHFReVgwRjBSdmNzMGJwUDNOYTg2cW5PVVRRdGQzTGllTk9admFqN1NIM056U2JUZTByejNXdkhOZExvUVU1L3A4Rk9lVlVENmxEb0VqRGFzMHFDUkdNcE5LWWMwQXFVWnNrYUVHbHNXNFZSSEJzY2JRZ0tYR2pqVnhCTmM2eHh1Yi9wMi9xYUtQZWVaMnBQYldoQlhITk5pUFl1WWFLVitRQWtXdzV0NkNtb3VaWVV3WFI5NUZ2QkMrZWFUYnRzZUJHOXRBVEpsdS8zb2hOVDF6ZVpVOVZrV3o5WjlKZnUxL3Y2d2JIM21IRi9DL3AxbGZaak9zMDl1eUZjSGdlQm9kaysxQ3VpcXFJUXEvTTRtK1gwVkpmUlF0dm5jWXZQTm5lOGR2RGdCZjdyWDFEWmo1UFhxdWJhT0cvRHZlemg0NDhtWGhlUktGVDV1RmQ5UmdHTEkxZlhsZk12eklhekMvdDUrMDNzVkZwSEx5bWEyK1Z4QTZQbHM1MXRMUU5sNTNHem5NV0JuYjZPSEw5WFp2QkZyNUs0ajk0dHZ4cU5KWmtPZjh2cmNYKy9yM3VRL044aUJQM3VzM0RvTTdNck03d2FESFg0d3hDcDhUeHIrZDNSUlJ5bmNRNVh6Ry9UK084SnJPSG5xNDlUc05Bay9DRjM0cTdMbHRmNnlUbTdlcnB5ejlxNzdvc2RzcE0zRjlHZ1c3VGJjb0pjL28wRGc1MFk5L0E0dzhMZHBpMzVybmYzMStSa2dwOGl2YU1uNjZPRmhSWXNqMVZHaUk0bVV4MjhoZXdydHFHVUFSK0d1N2lzMUYyOHNOd0NPQzZWaGVkczVNSEpuTUVmaC84TEtqVU8zbXlNZHBKQUl6dlJ0YWRWRFVsQTY0b3AwUlh6UkFBSUxBbTVTM09LRmNJdk9HNkhtdkEwV1NjNUp6U3oxdVl3Lys5RklDeHFUbWtraG96U1JzMVFnQk1mdW9VbU1rUEZBQW1jRUVSYUdqQmxHNzZLWDNCWnBlbnBCSVhKaGM1NTlta0VnS2JhWHlYdEtQTlpCRHhZeWZQdDlleGhsVlVOU1ptSDFWWjFmRDRWd0FBQVAvL2VEcHVJTU1FQUFBPQ==
          metadata:
            creationTimestamp: "2026-01-01T00:00:00Z"
            labels: {name: unready, owner: helm, status: deployed, version: "1"}
            managedFields:
              - apiVersion: v1
                fieldsType: FieldsV1
                fieldsV1: {'f:data': {.: {}, 'f:release': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:modifiedAt': {}, 'f:name': {}, 'f:owner': {}, 'f:status': {}, 'f:version': {}}}, 'f:type': {}}
                manager: Helm
                operation: Update
                time: "2026-01-01T00:00:00Z"
            name: sh.helm.release.v1.unready.v1
            namespace: shop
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
  - request: GET /apis/apps/v1/namespaces/shop/deployments/behind
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "1"
          meta.helm.sh/release-name: behind
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 1
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:env': {.: {}, 'k:{"name":"DEBUG"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: behind
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: behind}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: behind}}
          spec:
            containers:
              - env: [{name: DEBUG, value: "1"}]
                image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 1
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "behind-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 1
        readyReplicas: 1
        replicas: 1
        updatedReplicas: 1
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/behind?dryRun=All
    body: {spec: {template: {spec: {$setElementOrder/containers: [{name: main}], containers: [{env: null, name: main}]}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "1"
          meta.helm.sh/release-name: behind
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 2
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: behind
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: behind}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: behind}}
          spec:
            containers:
              - image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 1
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "behind-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 1
        readyReplicas: 1
        replicas: 1
        updatedReplicas: 1
  - request: GET /apis/apps/v1/namespaces/shop/deployments/nulled
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "2"
          meta.helm.sh/release-name: nulled
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 2
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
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
            fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
            manager: kubectl-rollout
            operation: Update
            time: "2026-01-01T00:00:00Z"
        name: nulled
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: nulled}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}, labels: {app: nulled}}
          spec:
            containers:
              - image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 1
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "nulled-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 2
        readyReplicas: 1
        replicas: 1
        updatedReplicas: 1
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/nulled?dryRun=All
    body: {spec: {template: {metadata: {annotations: null}}}}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "2"
          meta.helm.sh/release-name: nulled
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 3
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: nulled
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: nulled}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: nulled}}
          spec:
            containers:
              - image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 1
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "nulled-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 2
        readyReplicas: 1
        replicas: 1
        updatedReplicas: 1
  - request: GET /apis/apps/v1/namespaces/shop/deployments/random
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "1"
          meta.helm.sh/release-name: random
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 1
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:checksum': {}}, 'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: random
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: random}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata:
            annotations: {checksum: f71d0ffd153a962bf8d5dfa3efec0347a8a979395c27a0992f0d981a3ba89dae}
            labels: {app: random}
          spec:
            containers:
              - image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 1
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "random-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 1
        readyReplicas: 1
        replicas: 1
        updatedReplicas: 1
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/random?dryRun=All
    body: {}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "1"
          meta.helm.sh/release-name: random
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 1
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:checksum': {}}, 'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:availableReplicas': {}, 'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:readyReplicas': {}, 'f:replicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: random
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: random}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata:
            annotations: {checksum: f71d0ffd153a962bf8d5dfa3efec0347a8a979395c27a0992f0d981a3ba89dae}
            labels: {app: random}
          spec:
            containers:
              - image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        availableReplicas: 1
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment has minimum availability.
            reason: MinimumReplicasAvailable
            status: "True"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "random-0" has successfully progressed.
            reason: NewReplicaSetAvailable
            status: "True"
            type: Progressing
        observedGeneration: 1
        readyReplicas: 1
        replicas: 1
        updatedReplicas: 1
  - request: GET /apis/apps/v1/namespaces/shop/deployments/unready
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "1"
          meta.helm.sh/release-name: unready
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 1
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:command': {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:replicas': {}, 'f:unavailableReplicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: unready
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: unready}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: unready}}
          spec:
            containers:
              - command: [never-ready]
                image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment does not have minimum availability.
            reason: MinimumReplicasUnavailable
            status: "False"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "unready-0" is progressing.
            reason: ReplicaSetUpdated
            status: "True"
            type: Progressing
        observedGeneration: 1
        replicas: 1
        unavailableReplicas: 1
        updatedReplicas: 1
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/unready?dryRun=All
    body: {}
    status: 200
    response:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          deployment.kubernetes.io/revision: "1"
          meta.helm.sh/release-name: unready
          meta.helm.sh/release-namespace: shop
        creationTimestamp: "2026-01-01T00:00:00Z"
        generation: 1
        labels: {app.kubernetes.io/managed-by: Helm}
        managedFields:
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:meta.helm.sh/release-name': {}, 'f:meta.helm.sh/release-namespace': {}}, 'f:labels': {.: {}, 'f:app.kubernetes.io/managed-by': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:command': {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
            manager: helm
            operation: Update
            time: "2026-01-01T00:00:00Z"
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:replicas': {}, 'f:unavailableReplicas': {}, 'f:updatedReplicas': {}}}
            manager: kube-controller-manager
            operation: Update
            subresource: status
            time: "2026-01-01T00:00:00Z"
        name: unready
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      spec:
        progressDeadlineSeconds: 600
        replicas: 1
        revisionHistoryLimit: 10
        selector: {matchLabels: {app: unready}}
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
        template:
          metadata: {labels: {app: unready}}
          spec:
            containers:
              - command: [never-ready]
                image: registry.example.com/main:1
                imagePullPolicy: IfNotPresent
                name: main
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Always
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
      status:
        conditions:
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: Deployment does not have minimum availability.
            reason: MinimumReplicasUnavailable
            status: "False"
            type: Available
          - lastTransitionTime: "2026-01-01T00:00:00Z"
            lastUpdateTime: "2026-01-01T00:00:00Z"
            message: ReplicaSet "unready-0" is progressing.
            reason: ReplicaSetUpdated
            status: "True"
            type: Progressing
        observedGeneration: 1
        replicas: 1
        unavailableReplicas: 1
        updatedReplicas: 1
  - {request: GET /apis/helm.toolkit.fluxcd.io, status: 404, response: "404 page not found\n"}
  - {request: GET /apis/helm.toolkit.fluxcd.io/v2, status: 404, response: "404 page not found\n"}
  - {request: GET /apis/kustomize.toolkit.fluxcd.io, status: 404, response: "404 page not found\n"}
