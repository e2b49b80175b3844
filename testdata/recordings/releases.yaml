# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run TestRecordings'
files:
  .gitlab/agents/prod/config.yaml: |
    gitops:
      charts:
        - {release_name: behind, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/behind}}}
        - {release_name: hooked, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/hooked}}}
        - {release_name: kept, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/kept}}}
        - {release_name: random, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/random}}}
        - {release_name: unready, namespace: shop, source: {project: {id: iac/kubernetes, path: charts/unready}}}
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
      data: {password: RUlrYTRLOERmVUVxV3EyYQ==}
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
  - request: PATCH /api/v1/namespaces/shop/secrets/kept?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {password: RUlrYTRLOERmVUVxV3EyYQ==}, kind: Secret, metadata: {name: kept, namespace: shop}}
    status: 200
    response:
      apiVersion: v1
      data: {password: RUlrYTRLOERmVUVxV3EyYQ==}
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
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:password': {}}}
            manager: kustomize-controller
            operation: Apply
        name: kept
        namespace: shop
        resourceVersion: "1"
        uid: 00000000-0000-0000-0000-000000000000
      type: Opaque
  - request: GET /api/v1/namespaces/shop/secrets/random
    status: 200
    response:
      apiVersion: v1
      data: {password: d044ejg3SklTN2tQRkcwUQ==}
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
  - request: PATCH /api/v1/namespaces/shop/secrets/random?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: v1, data: {password: d044ejg3SklTN2tQRkcwUQ==}, kind: Secret, metadata: {name: random, namespace: shop}}
    status: 200
    response:
      apiVersion: v1
      data: {password: d044ejg3SklTN2tQRkcwUQ==}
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
          - apiVersion: v1
            fieldsType: FieldsV1
            fieldsV1: {'f:data': {'f:password': {}}}
            manager: kustomize-controller
            operation: Apply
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
            release: SDRzSUFBQUFBQUFDLzVSVmJYT3FPQlQrSzB6MnEyMEJxMTJZMlE5Q0s5SVhYYlVsd3ZYT1RnZ1JjcHNFbGdTcmR2enZPOEdydFhmdXZ2bEZ6cFB6OHVUd25NTTdFSWdUNElLVUZGUmtvQU9vV0pYQWZRY3JXa3YxUjBZcVZtNUpCbHhnbTNiL3dySXY3TjZ6YmJuZGEvZTZmK2xjTzJiZitkWHNKYUFER1BxZkFSbGhSTFd1clNGeFRTdEZTd0ZjRUFxcEVHTUdMbm1sblVBSFNJVlVJNEVMVGlYMkhZQUxWQ3RObHhPRk1xU1Fmdjd4U210U3kwTmE2OUs4TkVFSG9JcEdKM0J0NjB5c3hLL0FGUTFqSGFBSXJ4aFNSQUwzeXluZENieVNxcXhSVGk2M2lEUE52QzBMU0ZlcU1HQTg5SHN3aGhzcldUdzFHWGRrQmkwV2ppekg1OE0zRkNVTWkzR1YydGY5Y0JSdmZLNnFsRS83NGRCcmNkeWRzVlRNWUdwdnJCUkd0Mmt3ck5KcHBaTEZyRWlDb1JrL2x3K2g3elV4dE5pRWVqU0JoWTUvd0YyUHhidjJySWp0TWNQZDhUaTFad3p2eWh4YTl5eUdzd1htekV4ZW5DYTJvOHluZ3h6emFKZDJvMjFzUjdzSjlXNHdqellaakhiWjZLa2ZqdFF1QzV4dERETTJvWVBOekdiT2FscmRrSzJaSjNDelMrYWV0Z3NjTUpnczduY0lPczJFZXZiVHRLb1I3TDFPcUhlYjJqMk9ZRGFPRjRPSEZFWm1ER2RGRnR6MWRlMlVEMVh5WE9ZeGowcnQ3d3QxOHpqM1dNcW4rV3BoUG9COTV5ZDlmeVBwRHoyUEYxNFY4V2lMYmJaT3Y1VjV2UERlOE5ZNTUzR1hMRHlaZHBsS1lNLzB1Y1d5WVBnYUwyYkZKQy96TU9nVktYelI5NzBKL2Q0OGdSc1dMOGJzOGJYRld5NW52ZDIxNTkzWkduL1Q5aUFQQTZ2SWduSDVIQXlwN292dW8rYWcvOGwyMEx6d1NDWnd1RXZtdlVuOFhRZmh5TlM1ekFSYWIya3dOSlBuVTY3UDNEVG1lektHOXl3OXZKTUNqd2IveERWZlRROXhINXdIclIzYlRwTnBMZWxlbmVHaFAxQ25IZ1JXZ2VEMStWa2VCa3dkTk9CdEU1aHBmVzdKdk1kSU1GUTQyTEJIUGw2bmMwZkZrRFdUYjNlZlkwZnRPNjBTT21naVBwUmFXNDk4eG1JUmlYWWU2Sm12NzdGVXhQMXdxRzZPMnBqZFJYNzBnbVU0U29wMEZHa2QwcWY1dmJPWWx2bDVuY1BjUlUzaWEwMld2NEg5MXc1WUk5Ym84VDNNczhRRjRlaG9yU2c3SHVrTlVvb1Z6ZlhheUVqYTVNQlZkVU02WUYyeVJzdFBXL3NPNEVqUUZaRUt1T0RpNG1JcGZqSG1aVk5qNGhxSExYUDE4KzJ3RkIrYnhqWFcxbEs4VXBHNXh1OGFrb29JRmJWMWZJWW9YNHJqRW5PWHdqQzAvSS9wbDBKV0JMY3d3cGhJK1ZSbVJMckdseGxCR2F5cEloT0J5VmQ5WGhQWk1wT3U4VjZUUHhzaWxYNzh6c28xcklEdTkwdnhiN2M0enRybkc2Q3FrbGNmMTdodE56RW5RdjAzN3BJd2dsVlp0NFpoY0tSdzhZaFN3alJEVkZYSEVHT3ZIWTVranQ3bkJmU1AvVzJrWVp4SzZoOHVoVUpVa0ZxZUlNTzQrRTZTSXlvK1VNT2d2RzFUVFhJcVZiMjlKQnVrUDBHWHVPUlgydGUxenIySldMdkdsL2REcXRzNzd5WG9HSzMyWEdNSnJDWFlmMTJLOHkrUTFXblhtcXdRMXJ0TkZtVUY5bjhGQUFELy94TEVRN2FGQndBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVTNYTGlSaE45RlZWZkM1REVqNjI1Vy9nK0VhOVQ2OFQyZ3NUYTVab1pEZExBL0pWbXBCaGN2SHRxeEVJMnFleEZ1SnJ1UG4yNjFkMkhEMUJZTWtCUWE3MW5KWVRBMVZZRCtvQXRiNng3SzVrUitzQktRSkJFeVd3UUo0TmsrcHpFYUR4Qms1dmhaSnhFczJsNmU3T0JFQVQrandrbEU4ejEwTjZ3dE9IR2NhMEF3WjJ5RGdzUlVDMk5CMEVJMW1IWFdrQndMWEVLZ2RhNGNiNWR5Und1c2NQKy9jOVA2bGhqejdUeE1CcEdFQUkyZkhWMWRvbG5FcHJ1QWFsV2lCQWNrMFpneHl5Z2IxZTZxM08wMDJSNHdGTDRydnVTVU9SenM1S3JBMDFFUjNhNkttUVdGVW5WbGJ2LzMrTkV0SnYvNmVwSnBud2hZMUV1czMyUlA5WVBsYTd1bHRPYXJML083cFoxUnhJbk5wKzhMMnVKVEtNaWZ6UWttUjU3M09KVGhaY3JTNTZtUjd4SU5VblM1b0hQLzZEeXE4UHI2YkZjWnBZczNudTd6T2VLeW15LytkMGM2WEsxNi9OL2VSUWtuOXNpZnhRWFBqcWVpK0tvNy8yN3QrWEs4eHpLYk42UnBkaXhaMTA5eTFXeXllK3VtQ0pKMjNLWkdlSy85YWlyOWRpMXhUb1dEM3p1aXJWb2YxM01EVmxuYXZPc1BaL0MrWmVJcW4yN3lldmExOTg4VFhja2lUcXl6Z3paNmZmdEtycUgwMnNJSFJhdEgvZDUvcGJXVE9LTHRlWGlFanFGL1ZiL3RwZnJtdmRjK1Z2NnJBbUVZTENycjhIUnYrNU9Zc1czekRwQVA5d0RDZ2gydEI1MThZdnloQ2o0ck1tTHVwd1hlbEZCNEF1ajRFenRiYXlVZHRoZnJ1M2pRVkF6SVllMkhua01Da3pEQnZ4ODBLRi90NlpxY01sZWxEV005aG1YL3I2blgvMysxekRyY09OKzA0TFRBd3Erc0k0MWx4alZ5bUd1V0dOUjhPM2ozSmZFWElVQmw3aGlLR2hZeGExckRrUDJqcjJTaGxUTGtVZWcrUFFLSWJDT0tlZkhDVDgwNmNmM1Y1dncrbDNhVGF1OHV2cHVXUG1HM1U4MFBodlB4cFAwTnBwNWpWOEUvRlA4N1hCMkc4ZnBaSHFUZXJ5cHNmVmJmV29wWmF3OHEvejhSL0ZtL0FoNHIwb2diS3NiTnZBREh0Q0c5ZE9IMS82VUxzS093LzVFck1IVU05cGFHemo5R1FBQS8vOWd6MmpjOFFRQUFBPT0=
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
            release: SDRzSUFBQUFBQUFDLzVTU1QyK2JRQkRGdndxYVhyRURPTVRKU2puRU5LYmtueFhiZ0tGVTFYcFpBMlozUWV6aTJJbjgzU3VJN0xaU0w3MHhqK0UzajVuM0FRSnpDZ2hLV2l2UW9SQ2JDdEFIYklwR3FwOHByVmwxb0NrZ3NBenJhbUJhQTh0ZVdpWWFYYUxMNitGNGJJOXQ4L0xhamtFSGh2L3pnNVF5cXZyV3ZwQ2tLV3BWVkFJUWVFSXF6SmhHS2w1M1RhQ0RWRmkxRWhDY1J4eDFJRGx1VkdlWFU0VlRySEQzL1BjUDdXZ2pQNkhtMEJnYW9BT3VpK0FzN3F5T3d5cFNBaEl0WXpvb3ltdUdGWldBdnA5aFovRkNVdEpRTlR4Z3pqcmIvVXlJVnBNNjRNR0JXR3kzM2xaWnVyMS94QlpyNDY5VjVsdkJsdkRBY0xqSlVuZGFScXQ1UHN1cXpIUHRmQjM2Vjk0M05mWWNleEdIZXhhdFh0aFQyZXZaWm1VOHh1N1VpSmJWbytkTTNxTFZ5M3RxM1J3NkpoM0pMSGFaOEp5SG51Y1Zkd1Z4cCs5a2xPNElmeTA4Sno5RW9WMitodnMzN0U1bmFXaGt6OHNvMnppVDRtVTdaMnYrWEh0T0x0ZldUWk91N2pKUFJQdU9jZkxxRlhldHp3TVpoOVAzZUdIUG90QmtaRFRKSTh2UG50Z0RXN3RCVGl5L1hmS3BpaGRsN3hXT1AzVFlZZFoybS90Y3BTUTU1ZmhVYlFwMmVuWFVnV05SYktoVWdHQXdHQ1RpaTdhbzJvWlFwSFdIdS9qbndoUHgrM1pJMjVtSktBdVJJbTNSdHlUaWxBS1VDRTNyTHZjSlM4UlpyTEdVYjFXVEltM3VzeVphenA5bTkzTWUrTUUrR04wZm90ZmIyMFQ4R1JwVDd4TWdhMHk2R01pOHF1SDRLd0FBLy8reDhtbXhOQU1BQUE9PQ==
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
  - request: GET /api/v1/namespaces/shop/secrets?labelSelector=owner%3Dhelm%2Cname%3Drandom
    status: 200
    response:
      apiVersion: v1
      items:
        - data:
            release: SDRzSUFBQUFBQUFDLzV4VWJXL2lPQmY5SzVHZnIwQVRoMUNJMUEvQUZBaWxyWGhMU0I1V0s5c3hlY0Z4b3RpQmdSSC9mZVV3ME01cWRrYTdrUkR4OGIzbm5tUG4zbStBbzR3Q0c1U0loM2tHR2lEaHV4elkzOEF1S1lYOE02UUZ5MDgwQkRhQU91dzBEZGlFMWdvYXR0bTIyNzJXYnZRc1hkZXRUZ0FhZ0tGL21SQlNSbVVkV2k4RUtaTkNKamtITm5DNGtJZ3hqZVJab1lKQUF3aUpaQ1dBRGU0bExnMUFZbFJLSlRlakVvVklJdlgrZDBzSFdvb3JyZEhTV3pwb0FGUWs3aDA4UU1YRWNySUhOcThZYXdCSnM0SWhTUVd3LzMrbnU0TVBncEtTeXRZSlpVd0pyNnNDZnpNbzNNdzlFY2dPT00yak1IMStRWkJWd1pjOFdrTTNKWm1yRHpPRGhlUFIzdDhzNHZjb2o1eXhGV052M1hFbTh0RVpXc3ZBKzhyOHpSdWI3V3M4Mm0zMGwyQTgwdjFWL3VJTUIwZC84M1lPWWUra09La3BJcEtOcXVCNUpNZzRqbGZjbGM2WForaE1qcEdmK25yZ1dha3pNWHJENk9rSlhCby9zWEdrK0RjZS9NM2dTRTQ5K0RvdlN1UlorL2RrOEJ4c0JnS2JUQWFlOVovOEVIUEEvSFB0NTF6dm00c0RTZFc2SHpsakl3N0hiL2xxUEVvQzcrdjVQUms4S2czcW41NzYxVHB6UmVDTnpzSFNldmM5Z3lsL3prUlhYSHJnR1VjOEh1bkI2czcxb3phRkRRZkM5NllNVDE2VnhwaE0rci9TR3UzbTk3d1laOVloSEk5MDVQVXFjdjVlNDdxWG9yR2JJdlBOd0t2cnZTRFBTdkhFM1FmTGZrNG0wd0x6ZVRSakM0WTNBK0Z2Rm15Mm44WUV1bk4vczhpZG9YTWczNytQR1djeDlvN0p5N0pmcVhza01JNWYwelVrcGl2cnUwenFlbWN5ZHROUG5sSU1MZDMzV0JWc3B1Y1BYUDMwQ0djakdhenlDSHVqQXYrdzE0K1FaOFFCVlBjMVpRRms1M0F5dFdhWjIvYnJzMXhYUHV6SkdUUmk1TFU3ci9QOENWeithSUFEWXBYcWpHdXJDQkxURE4xV3U0VGR0aTROa0NHZTdLaVF3QWJOWm5QTC82Y3Q4Nm9rMU5hdXJmbncwNWJhOG8vdXRMV0RzZVg3aEllMnRxeER0dnpXNmZhV2E1cjZxRzkwVzM2SEN5VEVNUzlEV3d2MWRwdW1rYm5jczlVYmxQUEZuaHpYODZlbkxmK2RwRnQ3L0tnSEZZVjQrQkQxcFo1RkdlVy9GaVlLU21wWVVFYUp6TXQ2b1drWmtpU2VJVXlac0xWdnFDaHVLZHBGQmR6RTNLSS9GMUFQKzhkTTlTRE9jNG5VUUJYM0RFMGpNU1Y3VVdXMkZuWjd1UDFvaGoxbzZwYlpOVWtibWREcW9UQTBRb3c3WFd5WnFOUHRoSVpoOW5TVGRNd3VOczJ1UlR1UEJ0emhybm5sdkZ1cnlYTXVVY0pwK2JsaTgvdGhaQ2poSDZpbUpSbUsxQm5SS0JHeVBMWG9WNlNHZll2azJZT0t0WTB0L3p5OWpVWTl3MFNCaUJwa0lzNExjUGtyQUFELy81MUpOMm5CQmdBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVFlYT2pOaEQ5S3hyMUszWUF4N2xZMzR4N1lKcGNQSWx6eG5DKzZRZ2hnMkpKTUVpUWtJei9lMGZrVE54bTJwbnFpNzFQYjNjZnE3ZHZVR0pCSVlLTnJDbk9PbWhCSnZjbFJHOXd6MnFsLzh4b3hjdU9aaEJCMTNhdlJvNDdjcWVQcm9NbWwraHlOcDVjdXRmdTlmVXNnUmJrK1AveE04cXA3cGw5b0VqTktzMUtDUkVNcGRLWWMwQktVUmtTdEtEU1dEY0tJamgwT0ZxUUZMaldScXlnR21kWVkvUC8weGUxdEZidmRaMnhQYmFoQlhIRk5nUFl1cVlVTDhrQkl0bHdia0ZOUmNXeHBncWlIME85QWJ4NHB1bTR3NEliMlgxUEdHKzlhaU0ySFhGNW16NlZlYnoxbmtrM2M3L2RWeldPcG9jVjg3NG1XMCtsRTY2VGFHb3ZoTU96d0QvRTI0ZGlsWmQ1R0V5TE5QcCtGUzcxbDNBeFhTZlJDNCszZC96MjBPUDVmbXZma0luSDQ5ZnlKbHg0ci8zOTVLRWxUeWFlNTJIZ0ZGbHdWejRHUGt1aWw5Y1Y4NzRZRGVhWGR2UG11OWlvSlBKZmsvVjBGVWNPRDVmT0xGemFwcGFkUk01ekd2aDI4ampVK3JzMmd5MDhGVWQvOEhUNXpXZ3N5SEwrWDFyei9mMTczb2ZtZVIvSDdxekpBcjlLemF6TzhIQXgxOE1NQXFmQTBlWDVYUjRHWE1kUnhsZk02NUlvcThqa29hUHJLYWVCcjBud3dtL0ZYWnV1WnpxT2VMTjYrdnFQM0xzMmpad2lGZmRYb2ErYlpKdHd3cHd1aWZ3RDNkZzM4UGpUZ2kzbWpYbnU5L2RYcEtBQ242STk0NmVyb3dVRmxteFBsWVlJamtham5md05yTXVtSmhTQlg0YTcrR3lVbmZ3d0hBSzRxdFJGNit6a2dja01nZDk3UHdzcTlVNmViSXgyRWdEanU2SHFUcXFLa2g1WGxGT2l5N29QQUJCWWsrSVdwNVFyQk41d1ZRMDU0R2dZSnprbitua0xjL2kvcHdJd05EV0hsRkpqSm1tdEJnaUEwUytkQWpQNWdRTEFCTTRwQWpYTm1kSjFONll2Mk96eW1KVGl3bkNSYzg0bXBSRFlUT09IcEMydFI3MkluenQ1dnIyTzFhK2lxakF4KzZpS3NvTEh2d0lBQVAvL1JRMFNzY0VFQUFBPQ==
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
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/behind?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {name: behind, namespace: shop}, spec: {selector: {matchLabels: {app: behind}}, template: {metadata: {labels: {app: behind}}, spec: {containers: [{image: 'registry.example.com/main:1', name: main}]}}}}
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
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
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
            annotations: {checksum: d89b473d92305383c4a3259add1dbb68b53a686d113903c638b3385e6712fb83}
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
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/random?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {name: random, namespace: shop}, spec: {selector: {matchLabels: {app: random}}, template: {metadata: {annotations: {checksum: d89b473d92305383c4a3259add1dbb68b53a686d113903c638b3385e6712fb83}, labels: {app: random}}, spec: {containers: [{image: 'registry.example.com/main:1', name: main}]}}}}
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
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:annotations': {'f:checksum': {}}, 'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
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
            annotations: {checksum: d89b473d92305383c4a3259add1dbb68b53a686d113903c638b3385e6712fb83}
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
  - request: PATCH /apis/apps/v1/namespaces/shop/deployments/unready?dryRun=All&fieldManager=kustomize-controller&force=true
    body: {apiVersion: apps/v1, kind: Deployment, metadata: {name: unready, namespace: shop}, spec: {selector: {matchLabels: {app: unready}}, template: {metadata: {labels: {app: unready}}, spec: {containers: [{command: [never-ready], image: 'registry.example.com/main:1', name: main}]}}}}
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
          - apiVersion: apps/v1
            fieldsType: FieldsV1
            fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:command': {}, 'f:image': {}, 'f:name': {}}}}}}}
            manager: kustomize-controller
            operation: Apply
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
