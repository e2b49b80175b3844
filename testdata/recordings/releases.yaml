# Recorded from a real API server. Do not edit; run: RECORD=1 make e2e ARGS='-run "Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster|ErasesOnly"'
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
      data: {password: N1JVM3VVdERzeW1lUFVIVA==}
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
      data: {password: N1JVM3VVdERzeW1lUFVIVA==}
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
      data: {password: Rmg0VzI1Mng2MkNvbXJRTw==}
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
      data: {password: Rmg0VzI1Mng2MkNvbXJRTw==}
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
            release: SDRzSUFBQUFBQUFDLzVSVjdYT2l1aGYrVjVqOHZ0b1djTldSbWQ4SG9SWHBpMTYxSmNDNmN5ZUVDTmttZ1V1Q1ZUdis3M2VDcTdVN2U5LzhJdWZKZVhseWVNN2hIUWpFQ1hCQVNnb3FNdEFCVkt4TDRMeUROYTJsK2owakZTdDNKQU1Pc0UyN2YyWFpWMTNyMmV3NnR1VjBlOWQ5YTJCMXpTKzlRUUk2Z0tIL0dKQVJSbFRyMmhvUzE3UlN0QlRBQVlHUUNqRm00SkpYMmdsMGdGUklOUkk0NEZ6aTBBRzRRTFhTZERsUktFTUs2ZWVmcjdRaHRUeW10YTdOYXhOMEFLcG9lQVkzdHM3RVN2d0tITkV3MWdHSzhJb2hSU1J3dnA3VG5jRWJxY29hNWVSNmh6alR6TnV5Z0hTbENuekdBNjhIWTdpMWt1aXB5ZmhRWnRCaXdjUWFlbno4aHNLRVlUR3RVdnRMUDVqRVc0K3JLdVh6ZmpCMld4eDNGeXdWQzVqYVd5dUY0VzNxajZ0MFhxa2tXaFNKUHpiajUvSWg4TndtaGhhYlVaY21zTkR4RDdqcnNuamZuaFd4UFdXNE81Mm05b0xoZlpsRDY1N0ZjQkZoenN6a1pkakVkcGg1ZEpSakh1N1RicmlMN1hBL28rNEE4M0Nid1hDZlRaNzZ3VVR0TTMrNGkySEdablMwWGRoc3VKNVhBN0l6OHdSdTk4blMxWGFCZlFhVDZINlA0TENaVWRkK21sYzFncjNYR1hWdlU3dkhFY3ltY1RSNlNHRm94bkJSWlA1ZFg5ZE8rVmdsejJVZTg3RFUvcDVRZzhlbHkxSSt6OWVSK1FBT25WLzAvWTJrUC9VOGp0d3E1T0VPMjJ5VGZpL3pPSExmOEc1NHllTXVpVnlaZHBsS1lNLzB1TVV5Zi93YVI0dGlscGQ1NFBlS0ZMN28rdzRDcjdkTTRKYkYwWlE5dnJaNHkrV2l0L3Yydkx2WTRPL2FIdVdCYnhXWlB5MmYvVEhWZmRGOTFCejBQOW1ObWhjZXlnU085OG15TjR0LzZDQ1ltRHFYbVVEckxmWEhadko4enZXWm04WThWOGJ3bnFYSGQxTGd5ZWp2dU9icitUSHVnL09vdFdONzJHUmFTN3BYRjNqZ2pkUzVCNzVWSVBqbDhpd1BmS2FPR25CM0NjeTBQbmRrMldQRUh5dnNiOWtqbjI3UzVWREZrRFd6NzNlZll5ZnRPNjBTT21wQ1BwWmFXNDk4d1dJUmluWWU2SVd2NTdKVXhQMWdyQVluYlN6dVFpOTh3VEtZSkVVNkNiVU82ZFB5ZmhqTnkveXl6bkh1d2lieHRDYkwvNFBEdHc3WUlOYm84VDNPczhRRjRlaGtyU2s3SGVrTlVvbzF6ZlhheUVqYTVNQlJkVU02WUZPeVJzdFBXNGNPNEVqUU5aRUtPT0RxNm1vbC9tY3N5NmJHeERHT1crYm0xOXRoSlQ0MmpXTnNySlY0cFNKempOODBKQlVSS216cmVBeFJ2aEtuSmVhc2hHRm8rWi9TcjRTc0NHNWhoREdSOHFuTWlIU01yd3VDTWxoVFJXWUNrMi82dkNheVpTWWQ0NzBtZnpSRUt2MzRnNVZqV0Q0OUhGYmluMjV4bXJYUE4wQlZKVzgrcm5IYmJtSk9oUHAzM0NWaEJLdXliZzNENEVqaDRoR2xoR21HcUtwT0ljWkJPNXpJbkx3dkMrZ2YrOHRJd3ppWDFEOWNDb1dvSUxVOFE0Wng5WU1rUjFSOG9JWkJlZHVtbXVSVXFucDNUYlpJZjRLdWNjbHZ0SzlqWFhvVHNYR01yKy9IVkxkMzdvdmZNVnJ0T2NZS1dDdHcrTFlTbDE4Z3E5T3VOVmtockhlYkxNb0tIUDRNQUFELy82dUxlNytGQndBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVTMzUGlOaEQrVnp6N2JNQVdCeHg2TzJpaHVYUXViWklEbTBzbUk4bkNGdWpYV0xJYnlQQy9kMlFPZXUwMEQ4ZVRkdmZiYjllNysvRUdtaWdPR0NwajlyeUFHSVRlR3NCdnNCVzE4eThGdDlJY2VBRVlVSUxHdlJUMWh1bGpNc1FveGNOeC8wTTZURWNUbEV3M0VJTWtQNWxRY01sOUIrME14MnBodlRBYU1OeG81NG1VRVRQS0JoREU0RHp4alFNTTF4S25HRmhGYWgvYVZkeVRnbmdTM3YvOXBKYlg3a3liOXBOK0FqRVFLMVpYWjRzQ2t6UnNEMWczVXNiZ3ViS1NlTzRBZjd2U1haMkRuYUg5QTFFeWROMlZoRHliMlpWYUhSaVNMZDJaTWxlTEpFZGxXK3grdlNWSU5wdGZUUG1ncG1LdVVsa3NGL3M4dTYvdVNsUGVMRWNWWFg4ZDN5eXJsaUl2TjUrQ2I5RlFOVTN5N041U05EcDJ1UG1ua2l4WGpqNk1qbVErTlJSTjZ6c3grNHVwcjU2c1I4ZGl1WEIwL3RyWlJUYlRUQzMybXovdGtTMVh1eTcvdDN0SnM1bkxzM3Q1NFdQRG1jeVA1amE4TzF1dEFzK2hXTXhhdXBRNy9taktSN1ZDbSt6bWlzblJ0Q21XQzB2RHR4NU51Ujc2SmwrbjhrN01mTDZXemUvem1hWHJoZDQ4bXNDblNmWWxZWHJmYkxLcUN2VTNENk1kUlVsTDF3dExkK1oxdTBwdTRmUWNRMHRrRThaOW5yOWpGVmZrWW0yRnZJUk9jYmZWZiszbHV1YTkwT0dXUGhzS01WamlxMnR3OEwrN1UwU0xMWGNlOEEvM2dDTktQS3NHYmZxa0F5R09QaHY2cEMvbmhaOTBGSVhDT0RwVEI1dG9iVHdKbCt1NmVCUlZYS3ErcXdZQmd5TmI4NTQ0SDNRYzNvMHRhMUx3Siswc1oxM0dwYi92NlZkLytOWGNlVkw3UDR3VTdJQ2pMN3psOVNYR2pQWkVhRjQ3SEgxN08vZWxpTkJ4SkJRcE9ZNXFYZ3JuNjBPZnY1S2dwRDR6YWhBUU9EMDlRd3k4NWRxSGNjSVBUWWJ4L2RNbVBIK1hkdDNvb0s2dUcxNjhFUCtPeHNmRHlmampLUGt3Q1JxL0NQaGQvS1EvU1lkb2lDWWZVY0RiaXJpdzFZZUdNYzZMczhyUGZ4UXZOb3hBZEtvRXlyZW01cjB3NEI2cmVUZDllTzVPNlNMc05PNU94Rm5DQXFPcmpJWFQzd0VBQVAvL29SZHFlZkVFQUFBPQ==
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
            release: SDRzSUFBQUFBQUFDLzVTU1hXK2JUQkNGL3dxYTl4WTdmTHhPNHBWeVlkTkF5WWVqeERZWVNsV3RselZnZGhmRUxrN3N5UCs5QXN0dUsvV21kOHhoZU9Zd2N6NUJZRTRCUVVsckJUb1VZbE1CK29STjBVajFJNlUxcS9ZMEJRU1dZVjBQVEd0Z213dkRScGFKN0p2aDdiVTVOc2FqMi85ajBJSGhmL3dncFl5cXZyVXZKR21LV2hXVkFBUytrQW96cHBHSzExMFQ2Q0FWVnEwRUJKY1JSeDFJamh2VjJlVlU0UlFyM0QzLytVTTcyc2dUMUJ3YVF3TjB3SFVSWE1TZDFYRllSVXBBb21WTUIwVjV6YkNpRXRDM0Mrd2lYa2xLR3FxR2U4eFpaN3VmQ2RGcVdnYzgyQk9MN2RiYktrdTM5NC9ZWW0zOHBjcVdWckFsUERBY2JyTFVjOHRvOVphL1pGWG1lNk44SFM2di9hL3F4bmRHOHpqOFlORnF4cDdLWHM4MksrTXg5bHdqV2xTUHZqTjlqMWF6UTJxTjl4MlQyaktMUFNaODU2SG4rY1drSUo1N0lIYTZJL3kxOEoxOEg0V2o4alg4ZU1lZSs1S0dSdmE4aUxLTk15MW0yemUyNXMrMTcrUnliWTJiZERYSmZCRjlkSXl6VjcrWXRFc2V5RGgwRC9GODlCS0ZKaVAyTkkrc1pmYkVIdGphQzNKaUxkc0ZkMVU4TDN1dmNQeXV3dzZ6dHR2Y2FaV1M1SlRqYzdVcDJQblZVUWVPUmJHaFVnR0N3V0NRaVArMGVkVTJoQ0t0Tzl6Vlh4ZWVpRiszUTlyT1RFUlppQlJwODc0bEVlY1VvRVJvV25lNUV5d1JGN0hHVXI1WFRZcTBtZmtRUE50QmtONi9IV2hvc3FVYitNSGs3aTRSdjRmRzFQc0V5QnFUTGdZeXIybzQvZ3dBQVAvL215R3k1VFFEQUFBPQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVDcyL3FOaFQ5Vnl6dmE2QkpFSDBQUys4RFlRT3kxNEplNlNNaFk1b2N4eVF1L3FYWVNRc1YvL3ZrdE9SMW16WnAvZ0wzK0o1elQrUnpYNkhFZ2tJRVpjTTVMYUFIbVR3b2lGN2hnZFhHL2xGUXpkV0pGaERCMEE5dkIwRTRHQVdQL2dpRkFScDlIbzZDejZOSkVJYVRESHFRNC85SktDaW50bXZ0Q2tOcXBpMVRFaUlZUzJNeDU0QW9vVjBUOUtDeDJEWUdJdGlQdUhpUVZMaTJ6cTZnRmhmWVl2Zi83NS9VMHRxOHlRWkRmK2hERDJMTnRqM1loazZKSzNLRXlIRThhS25RSEZ0cUlQcXRsK3ZCbTJlYUQwOVljT2U2R3dsM2FhUzNZbnNpSVcvekoxWHUwdWlabkNiaC9UZGQ0MlI4WExQb2x5eU5URDdpTmt2Ry9rd0V2RmpNajd2MG9WcVhxb3dYNHlwUHZ0L0dTL3Nwbm8wM1dmTENkK21LM3gwN3ZEeWsvbGN5aXZqdXJMN0dzK2pjM1k4ZVd2TGs2bWtaTDRLcVdLelU0MkxPc3VUbHZHYlJKK2ZCL2RMVHRQa3V0aVpMNXVkc00xN3Zrb0RIeTJBU0wzMm41V2RKOEp3djVuNzIyR3Y5MVp2RFpwSFpKYi95ZkhudlBGWmtPZjB2citYaFc4K3JjakZ1aThYY3g4bWtJZWYzR2N2VmM1YmMzODdZOUsxdnNXcHorVkRoWk15Si9JRFBwdVhkSm1xYzV6V0w3QzdoemNlN2VCYnBQSm5MN0ZHVlJHd2xUbGMra2NjbVM2c3FUeU9UYmNaUGVlaTNlVExYK1pONm1aVmZ2c0RMN3g1c01XL2M4NzY5dHlFVkZmaGFIUmkvWGwwOEtMQmtCMm9zUkhBd0dPemxUMkNqbXBwUUJON3lkZlBQWE96bGozd2hnTFUyTjIyd2wwY21Dd1IrN3RJcnFMUjdlUTB0MmtzQVhNeXVvbnRwTkNVZGJDaW54S3E2S3dBUTJKTHFEdWVVR3dSZXNkWlhDcmk0aHF1WmEvZkhBZTd3ZjJXNmc2VlVGcnNWTk8rTTNvWTdSRW1MbWFTMTZTRUFCdS9HQldieUJ3b0FFN2lrQ05TMFpNYldweUY5d1c2VmgwU0pHOWVMZ3IzOHVKdUIxeTJhMFppNGJUT1YwdkR5WndBQUFQLy9XbGR4TEo4RUFBQT0=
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
            release: SDRzSUFBQUFBQUFDLzV4VWJXL3FPQlA5SzVHZnIwRHowa0FUcVIrQVd5QVVXaFZvM2g1V0s4Y3hlY0Yyb3RpQlFzVi9YemtVMnE3dTNxdmRTSWo0ZU9iTU9YWm0zZ0dERkFNYlZKREZCUVV0a0xGTkFleDNzTWtxTHY2TWNVbUtBNDZCRFhSVjc3WTF2VzFvSzlXd2RjMDI3anJkcm1XYWxubXJoYUFGQ1B5WENURW1XRFNoellLaktpdEZWakJnQTRkeEFRbFJVRUZMR1FSYWdBc29hZzVzY0MxeGFnR1V3a3BJdVJRTEdFTUI1ZnZmTGUxd3hjKzBXa2Z0cUtBRllKbTVWM0NuU3laU29DMndXVTFJQ3doTVN3SUY1c0QrLzVYdUN0NXdqQ29zT2dkSWlSVGVWQVdCUHloZDZoNlFUblpSWGlSeC92QUlkVktIUDRya1ZYZHpSRjExU0RVU2owZmJ3RitrejBtUk9HTXpqYnpYcmpNUlBXZG9Ma1B2alFUK0U1bHRHenpaK09wak9CNnB3YXA0ZElhRGZlQS9IV1BkT2toT2JQQUUwVkVkUG93NEdxZnBpcm5DK2ZHZ081TjlFdVNCR25wbTdrdzBhNWpjMzROVDZ5YzI5amo2allmQUgrelJ3ZExuTDJVRlBYUDduQTBlUW4vQUk0T0kwRFAva3g5a0RFaHdiUHdjbTMxanNVTzVYUGNUWjZ5bDhmaXBXSTFIV2VpOUhaK3pRVTlxa1AvNDBLOWZxY3REYjNRTWwrWno0R2xFK25NbXF1UlNRMC9iUitPUkdxNnVYTisxU1d3NDRJRTNKZEZrTGpXbWFOTC9sZFprODNMTlN5TnE3dUx4U0lXZVZhUGpSNDN6WGc3SGJnNk5KeTFhbmU4RmVtWWVUZHh0dU93WGFESXRJL2FTek1pQ1JQNkFCLzZDekxiVEZPbnVTK0F2Q21mbzdOREg5ekZqSkkyOGZmYTQ3TmZ5SHBHZXB2UDhWVWVHSzVxN3pKcDZSelIyOHkrZThrZzMxY0FqZGVoUGo1KzQvS2xKUkVjaVhCVko1STNLNk50ZVA0R2Vsb2E2dks4cENYVnlqQ2RUYzBiZDI2QTV5OWM2MEMweDA3VVVlcmZkK1V0eEQwNS90TUFPa2xwMnhybFZPRW94aFpmVkppT1hyVk1MVU1peURlWUMyS0RkYnEvWi81UmxVVmNJMjhxNU5XOSsybEpyOXRtZHRyTFQxbXlic2RoV2xrM0ltbDA2M1Y0elJaRWY5WVZ1emE1d0NUbmZGMVZzS3d1YXFPN1IwZVlzMGVmYnAxM2tUeGVyL2YzOW12MU8wcVU5dnV1QlpjbHZQa1g5YUdZUnhlelh3bmlKVVFOelREQVNSZFVzRklWQ2dkSVpqRERodHZJT3kvS1NvcHhrd0VYTUpmcHJBZm1RZjh5VUQyU3NFRkFPVkg3TlVCU1VZclRsTmJXVnFLZjI5RjdYUXFaNVo1aldyZHBGRnU3MVl0U3p1cWE1MGJyUU1sVU5ibkR2cnF2ZllXeGdReldnaHEyZUdabEkxYzZjVjJzTmVjRUV6Qml1dmxac2Z4d0doUm43UkJVbG96Q1JaNFNUakl2cTBNRnZVQTc3RGlyb2pZeTF0VFg3T3IyMVZqUERlQW1SSEdROExVcHcraXNBQVAvL29GU0dUOEVHQUFBPQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVFlYT2JPQkQ5S3hyZFYrd2dYS2UxdmhsZmpibW04U1JPamFIdTNBZ2hnMkpKTUVpUWtJei8rNDFJVFh6WHVaczVmYkgzYWZmdFkvWDJGU29pR2NTd1VUVWpXUWNkeU5XaGhQZ1ZIbml0elo4WnEwVFpzUXhpNkxuZTlRaDVvd2w2Y0NmWVEzZ3lHNk5QNkFQNmRPMTZDWFNnSVAreklHT0NtVDYxRHpTdGVXVjRxU0NHb2RLR0NBRm9LU3ViQkIyb0RUR05oaGdPTFU0T3BBV3BqWlVybVNFWk1jVCsvK1diV2xick4xNDBkc2N1ZENDcCtIWUFXODlTaVpJZUlWYU5FQTQwVEZhQ0dLWWgvajd3RGVEVkUwdkhIWkhDeXU1N3duam5WMXU1N2FnbjJ2U3h6T09kLzBTN21mZjFycXBKTkQydXVmODUyZms2blFpVFJGTjNJWkhJZ3VVeDN0MFg2N3pNdzJCYXBORzM2M0JsUG9hTDZTYUpua1c4dXhVM3h4N1BEenYzQzUzNEluNHB2NFFMLzZXL245eTM5TkhHOHp3TVVKRUZ0K1ZEc09SSjlQeXk1djVIcThIK3NtN2VmSk5iblVUTGwyUXpYY2NSRXVFS3pjS1ZhN25jSkVKUGFiQjBrNGVCNisvYUxMYndkUno5SWRMVlY2dXhvS3Y1ZjJuTkQzZHZkZSthNTMwY2U3TW1DNVpWYW1kMWdZZUx1UmxtRUtDQ1JCOHU3L0l3RUNhT01ySG1mcGRFV1VVbjl4M2JUQVVMbG9ZR3orSkczcmJwWm1iaVNEVHJ4OC8vcUwxdDB3Z1ZxYnk3RHBlbVNYYUpvQngxU2JROHNxMzdCWjUrT0xBbG9ySFAvZmIrbWhaTWtuTjA0T0o4ZFhLZ0pJb2ZtRFlRdzlGb3RGZS9nVTNaMUpSaDhOTndWNzhhWmEvZURZY0JxU3A5MWFLOU9uS1ZZZkI3NzJmSmxObXJzNDN4WGdGZ2ZUZXc3cFd1R08xeHpRU2pwcXo3QUFCSkRDMXVTTXFFeHVDVlZOVlFBMDQyNHl6bm5IN1p3aDd4NzZVQURFM3RvYVV5aEN0VzZ3RUNZUFJUcHlSY3ZhTUFjRWx5aGtITmNxNU4zWTNaTTdHN1BLYWx2TEs1R0YxbTAxSktZcWZ4WGJHVzFhTmV4SSs5dXR4ZTVQU3JxQ3RDN1Q3cW9xemc2YThBQUFELy82MVBsaWZEQkFBQQ==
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
        - {kind: ControllerRevision, name: controllerrevisions, namespaced: true, verbs: [list, patch]}
        - {kind: DaemonSet, name: daemonsets, namespaced: true, verbs: [list, patch]}
        - {kind: Deployment, name: deployments, namespaced: true, verbs: [list, patch]}
        - {kind: ReplicaSet, name: replicasets, namespaced: true, verbs: [list, patch]}
        - {kind: StatefulSet, name: statefulsets, namespaced: true, verbs: [list, patch]}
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
            annotations: {checksum: b7072769c558359406c9e77dc79655f16a9501afe78628ee3e303a1e975b5c01}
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
            annotations: {checksum: b7072769c558359406c9e77dc79655f16a9501afe78628ee3e303a1e975b5c01}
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
