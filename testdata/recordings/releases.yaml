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
      data: {password: NEJpbXFSdGRoQUEwSDdBZg==}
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
      data: {password: NEJpbXFSdGRoQUEwSDdBZg==}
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
      data: {password: VTZpVEV5cnR3dXVuNnVhYw==}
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
      data: {password: VTZpVEV5cnR3dXVuNnVhYw==}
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
            release: SDRzSUFBQUFBQUFDLzVSVjIzTGlPQkQ5RlpmMmxTUzJHY2ppcW4zQVRqRE9CVGFRV05qRDFKWWtDMXNUU2ZaYU1nRlMvUHVXekVDWXFka2JMN2lQK25MVVB0MStCeElKQ2p5QWFjRmtCanFBeVZVSnZIZXdZclhTZjJTMDR1V1dac0FEcnUzMkx4ejNvbXMvMjMzUHRyM2VyNWV1MngyNGJ1KzZuNElPNE9oL0JtU1VVOTI2dG9ZaU5hczBLeVh3UUNTVlJweGJwQlNWY1FJZG9EVFNqUUllT0pYWWR3QXBVSzBOWFVFMXlwQkc1dm5ISzYxcHJRNXBuVXY3MGdZZGdDb1duOEMxYXpMeGtyd0NUemFjZDRDbW91SklVd1c4ejZkMEovQks2YkpHT2IzY0lzRU44N1lzb0YybG81Q0xLT2pCQkc2Y2RQSFlaR0tnTXVqd2FPd01BakY2UTNIS2laeFUyUDNVajhiSkpoQzZ3dUtwSDQzOEZpZmRHY2R5QnJHN2NUQ01iM0E0cXZCVHBkUEZyRWpEa1owOGwvZFI0RGNKZFBpVStTeUZoWW0vSjEyZko3djJyRWpjQ1NmZHlRUzdNMDUyWlE2ZE81N0EyWUlJYnFjdmd5Wng0eXhndzV5SWVJZTc4VFp4NDkyVStkZEV4SnNNeHJ0cy9OaVB4bnFYaFlOdEFqTStaY1BOek9XRDFWTjFUYmQybnNMTkxwMzd4aTVJeUdHNnVOc2hPR2ltekhjZm42b2F3ZDdybFBrMzJPMEpCTE5Kc2hqZVl4amJDWndWV1hqYk43V3hHT24wdWN3VEVaZkdQNUQ2K21IdWN5eWU4dFhDdmdmN3prLzYva2J4RHoxUEZuNFZpM2hMWEw3R1g4czhXZmh2WkRzNDUzR2JMbnlGdTF5bnNHY0h3dUZaT0hwTkZyTmltcGQ1RlBZS0RGL01mYStqb0RkUDRZWW5pd2wvZUczeGxzdFpiM2Z0ZVhlMkpsK05QY3lqMENteWNGSStoeU5tK21MNmFEaVlmN29kTmk4aVZpa2M3ZEo1YjVwODAwRTB0azB1TzRYT0d3NUhkdnA4eXZVOU40TUZ2a3JnSGNlSGQxS1E4ZkNmdU9hcnAwUGNCK2RoYXlmdW9NbU1sa3l2enZBb0dPcFREMEtuUVBEVCtWa2VoVndmTk9CdlU1Z1pmVzdwdk1kcE9OSWszUEFITVZuaitVQW5rRGZUcjdmZng0N2JkMXFsYk5qRVlxU010aDdFakNjeWx1MDhzRFBmd09kWUp2MW9wSytQMnBqZHhrSDhRbFEwVGdzOGpvME8yZVA4YnJCNEt2UHpPb2U1aTVzME1Kb3Nmd1A3THgyd1Jyd3g0M3VZWjBVS0t0RFJXakYrUERJYnBKUXJscHUxa1ZIYzVNRFRkVU03WUYzeXhzalBXUHNPRUVpeUZWVWFlT0RpNG1JcGY3SG1aVk1UNmxtSExYUDE4KzJ3bEIrYnhyUFd6bEsrTXBsNTF1OEdVcHBLSGJkMUFvNllXTXJqRXZPVzByS00vSS9wbDFKVmxMUXdJb1FxOVZobVZIblc1eGxGR2F5WnBsTko2QmR6WGxQVk1sT2U5VjdUUHh1cXRIbjh4c3F6bkpEdDkwdjViN2M0enRyM04wQlZwYTQrcm5IVGJtSkJwZjV2M0JYbGxPaXliZzNMRWtpVDRnRmh5ZzFEVkZYSEVHdHZISTVranQ3bkJjeVAvMjJrWloxS21oOHBwVVpNMGxxZElNdTYrRVpTSUNZL1VNdGlvbTFUVFhPbWRMMjlwQnRrUGtHWHBCUlh4dGR6enIycFhIdlc1L2REcXB0Yi95WHNXSzMyUEdzSm5DWFlmMW5LOHkrUTAyblhtcW9RTWJ0TkZXVUY5bjhGQUFELy8yMlpsOXFGQndBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVTMzUGlOaEQrVnp6NzdJQVI1d1QwZHRDYTV0SzV0RWtPYkM2WmpDUUxXNkJmWThsdUlNUC8zcEU1NkxWemZUaWV0THZmZnJ2ZTNZOTMwRVJ4d0ZBYnMrTWx4Q0QweGdCK2g0MW9uSDh0dVpWbXowdkFnQkowZlRWQ1YrUGtLYm5HU1lMVHllQW1tYVJvUExrZXJ5RUdTWDR5b2VTUyt4N2FHNDQxd25waE5HQzQxYzRUS1NObWxBMGdpTUY1NGxzSEdDNGxqakd3bWpRK3RLdTRKeVh4Skx6Lyswa2RiOXlKZGpSSUJnbkVRS3hZWHB3ZENrelNzQjFnM1VvWmcrZktTdUs1QS96MVFuZHhEcmVHRHZaRXlkQjFYeEtLZkdhWGFybG5TSFowYTZwQ1pVbUJxcTdjL25wSGtHelh2NWpxVVUzRlhJMWt1Y2gyUmY1UTMxZW11bDJrTlYxOXViNWQxQjFGWHE0L0JsL1dValZOaXZ6QlVwUWVldHo4WTBVV1MwY2Ywd09aVHcxRjArWmV6UDVpNm9zbnEvUlFMakpINTIrOVhlWXp6VlMyVy85cEQyeXgzUGI1dnoxSW1zOWNrVC9JTXg4YnoyUnhNSGZoM2R0cUdYajJaVGJyNkVKdStaT3BudFFTcmZQYkM2WkEwN1pjWkphR2J6MllhalgyYmJFYXlYc3g4OFZLdHIvUFo1YXVNcjErTW9GUGsveHp3dlN1WGVkMUhlcXZIOU10UlVsSFY1bWxXL08yV1NaM2NIeUpvU095RGVNK3pkK3htaXR5dGpaQ25rUEh1Ti9xdi9aeVdmTk82SEJMbnd5RkdDeng5U1U0L09IdUZORml3NTBIL04wOTRJZ1N6K3BoTjNyV2dSQkhud3g5MXVmendzODZpa0poSEoyb2cwMjBOcDZFeTNWOVBJcHFMdFhBMWNPQXdaRnQrSlU0SFhRYzNxMnRHbEx5Wiswc1ozM0d1Yjl2NlJkLytEWGNlZEw0UDR3VWJJK2p6N3pqelRuR2pQWkVhTjQ0SEgxOVAvV2xpTkJ4SkJTcE9JNGFYZ25ubS8yQXY1R2dwQUV6YWhnUWVIUjhnUmg0eDdVUDQ0VHZtZ3pqKzZkTmVQa203YWJWUVYxOU43eDhKZjUvTkQ1RjQ4bUg2U1NkQm8yZkJmeGovQWdueVNCSmI5RDRab0krQkx5dGlRdGJmV3daNDd3OHFmejBSL0Zxd3doRXIwcWdmR01hZmhVR2ZNVWEzazhmWHZwVE9ndDdGUGNuNGl4aGdkSFZ4c0x4N3dBQUFQLy9VUVprSGZFRUFBQT0=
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
            release: SDRzSUFBQUFBQUFDLzVTUzNXN2lPaFNGWHlYYTV6WlFKeHhhMVZJdkNpMDU2UTlWQytUdlpEUXl0a2xDYkNlS0hTaXRlUGRSVXNITVNITXpkL0hLMHVmbHZkY25LQ0k1WUNoNWJjQ0dRbTBxd0ord0tScHR2ak5laStyQUdXQndrWHM1Y056QkNDM1JKVVlPUm1qNEwzS3VSc2h4RTdCQmtML3pNeTY0NlozOVFkT21xRTFSS2NEZ0syMklFQmF0Wk4yWndBWnRpR2sxWURqZmNMU0I1cVF4WFZqSkRXSEVrTzc3OStmc2VLTy9vTTRRRFJIWVFPb2lPSXM3dCtPSWlwYUFWU3VFRFliTFdoREROZUQvejdDemVLRTViYmdaSG9nVVhleitUb2lqU1IzSTRFQmRzVnR2cTR4dDd4K0pLOXJrcnNwV2JyQ2xNa0JUNlFqbXpjbzRlc3Rmc2lyenZYRytEbGVYL24vbXlwK09GMG40THVKb0xwN0tYczgyRVhwTXZCbUtsOVdqUDUzczQyait3ZHpyUThma0k1MGxubEQrOUtIbitjVnRRYjNaQngyeEhaV3ZoVC9ORDNFNExsL0Q5ejN4Wmk4c1JObnpNczQyMDBreDM3Nkp0WHl1L1dtdTErNTF3NkxiekZmeGU4YzRaZldMMjNZbEE1MkVzNDlrTVg2SlEwZlEwU1NQM1ZYMkpCN0UyZ3R5NnE3YXBaeVpaRkgyV2VINHpZWWRFVzAzdWE5UmFwcHpTVTZuVFNGT3Y0NDJTS0tLRGRjR01Bd0dnMVQ5WXkycXRxRWNXOTNpTHY0NDhGVDkzQjIyZGs2cXlrSXhiQzE2UzZwT0xjQ3BzcXh1YzErd1ZKM0ZtbWk5cnhxR3JmbjlRNzJPWmd2bXZWV3ZxL3Y5NG81Tmt1em1KbFcvbHNheCt3Ym9tdEN1QmpxdmFqaitDQUFBLy84QzJqa3dNZ01BQUE9PQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVDcyL3FOaFQ5VnlMdmE2QU9mYUdycGZlQnNBSFphMEd2OUpHUU1VMk9ZeElYLzFMc3BJV0svMzF5V3ZLNlRadjAvQVh1OGJubm5zam52Z0tKQlFVSXlJWnpXZ0FmTUxsWEFMMkNQYXVOL2JPZ21xc2pMUUFDSXpnYUQ0TFI0Qm8rd2pHQ0FZTEJFSTUvL25SekczN0tnQTg0L2pGK1FUbTFIYk1yREttWnRreEpnRUFzamNXY2UwUUo3VWpBQjhaaTJ4aUFRRC9oN0FOUzRkbzZzNEphWEdDTDNmOS9mbEJMYS9NbUd3emhFQUlmWU0wMlBkaU9uQkpYNUFDUTYvR0JwVUp6YktrQjZQZGVyZ2V2bm1rK1BHTEJuZXR1Sk5pbWtkNkl6WkdNZUpzL3FYS2JScy9rZUR1Ni82cHJuSVNIRll0K3pkTEk1TmZjWmtrSXB5TGd4WHgyMktZUDFhcFVaVHdQcXp6NU5vNFg5aWFlaHVzc2VlSGJkTW52RGgxZTdsUDRoVnhIZkh0U1grSnBkT3J1cng5YTh1VHFTUm5QZzZxWUw5WGpmTWF5NU9XMFl0R044K0IrNlhIU2ZCTWJreVd6VTdZT1Y5c2s0UEVpdUkwWDBHbkJMQW1lOC9rTVpvKzkxdCs5T1d3YW1XM3lHODhYOTg1alJSYVQvL05hN3IvMmZWVXV3cmFZenlCT2JodHllcCt4V0Q1bnlmMTR5aVp2dlBteXplVkRoWk9RRS9rQm4wN0t1M1hVT004ckZ0bHR3cHVQZC9FMDBua3lrOW1qS29uWVNKd3VJWkdISmt1cktrOGprNjNEcDN3RTJ6eVo2ZnhKdlV6THo1L0IrUThmdEpnMzdubmYzdHVRaWdwOHFmYU1YNjdPUGhCWXNqMDFGaUF3R0F4MjhpZHZyWnFhVU9TOTVldnEzN25ZeWUvNVFoN1cybHkxd1U0ZW1DeVE5MHVYWGtHbDNjbExhTkZPZXA2TDJVVjBKNDJtcElNTjVaUllWWGVGNXdsc1NYV0hjOG9OOGw2eDFwY1c3K3dJRnpNWDlzY0I3dkQvN0hRSFM2a3NkaXRvM2p0NkcrNFFKUzFta3RhbWh6eHY4RzVjWUNhL281N0hCQzRwOG1wYU1tUHI0NUMrWUxmS1E2TEVsZU9pWUNjLzdtYmdkNHRtTkNadTIweWxORGovRlFBQS8vOFA3WW5ablFRQUFBPT0=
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
            release: SDRzSUFBQUFBQUFDLzV4VTdXN3FPQkI5bGNqN0YyZ1NHaWlSK2dOb0NhRzBWWUhtYTFtdEhNZjV3ckdqMklGQ3hidXZIQXB0VjNmdjFkNUlpUGg0NXN3NWRtYmVBWVVGQmlhb0lJMVlBVm9nb3pFRDVqdUlzNHFMdnlOY0VyYkhFVENCcnVxOXRxYTN1K3BLN1ptcVpxcGFwMjlvZzU3UnY5WUMwQUlFL3MrRUNCTXNtdEJtd1ZHVmxTSmpGSmpBcGx4QVFoVEVpbElHZ1JiZ0FvcWFBeE5jU2h4YkFLV3dFbEp1Z1FXTW9JRHkvZCtXdHJqaUoxcXRvM1pVMEFLd3pKd0x1TlVsRTJGb0EweGFFOUlDQWhjbGdRSnpZUDU1b2J1QVZ4eWpDb3ZPSGhaRUNtK3FBdDhibFU3aDdKRk90bUhPa2lpL2Y0QTZxWU03bHJ6cVRvNEtSeDBYR29tc3ljYjNGdWx6d2hMYk10TFFmZTNaVTlHM3g4WXljTitJN3oyUithYkJrOWhUSHdKcm92b3I5bUNQUnp2ZmV6cEUrbUF2T1hHWEo2aVkxTUg5aENNclRWZlVFZmJkdlc1UGQ0bWYrMnJnR3JrOTFRYmo1UFlXSEZzL3NMSEQ0Uzg4K041b2gvWUQvZkdscktCcmJKNnowWDNnalhqWUpTSndqZC95ZzdvajRoOGFQNGRtdjd2WW9seXVoNGx0YVdsa1BiR1ZOY2tDOSszd25JMzZVb1A4eC90aC9WbzRQSEFuaDJCcFBQdXVScVEvZTZwS0xqVnd0VjFvVGRSZ2RlSDZyazFpNHhIMzNSa0pwNDlTWTRxbXc1OXBUZUtYUzE0YUZzWTJzaVlxZEFjMU9uelVPTzNsMEhKeTJIM1N3dFhwWHFCcjVPSFUyUVRMSVVQVFdSblNsMlJPRmlUMFJ0ejNGbVMrbWFWSWQxNThiOEhzc2IxRkg5L0huSkkwZEhmWnczSll5M3RFZXBvKzVxODY2anFpdWN1c3FYZEFscE4vOFpTSHVxSDZMcWtEYjNiNHhPVlBUY0ppSW9JVlMwSjNVb2JmOW9ZSmRMVTAwT1Y5elVpZ2swTTBuUm56d3JuMm03TjhyWDE5SU9hNmxrTDN1dmY0d203QjhhOFcyRUpTeTg0NHRRcEhLUzdnZVJWbjVMeDFiSUVDMGl6R1hBQVR0TnZ0TmYxRFdiSzZRdGhVVHExNTljT1dXdFBQN2pTVnJiYW1tNHhHcHJKc1F0YjAzT25tbWlxSy9LalBkR3Q2Z1V2SStZNVZrYWs0cTZCMDdoMEQwVVUzOHB6NmlUcXB2N3U5WGROZlNUcTN4M2M5c0N6NTFhZW91MllXRlpqK1hCZ3ZNV3BnamdsR2dsWE5RbEVLS0ZBNmh5RW0zRlRlWVZtZVU1U2pERGlMT1VkL0xTQWY4cCtaOG9HVU1nSGxRT1dYREVWQktVWWJYaGVtQXZ0OW94Y2Jhb1N2b3hnYVBXU0VOeHJHQTMxd004Q1IyZ3N4TW96clFSejM5UnVqcituYWpkR0ZxaHAzY1E5cXVocWZPQy9XR25KR0Jjd29ycjVXYkg4Y1JnRXorb2txU2xiQVJKNFJUakl1cW4wSHYwRTU3RHVJRlZjeTF0VFc5T3YwMWxyTkRPTWxSSEtROFpTVjRQaFBBQUFBLy8rZkRxaC93UVlBQUE9PQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVFlYT2pOaEQ5S3hyMUszWUFuNTFhMzR4N1lKcGNQSWx6eG5DKzZRZ2hnMkpKTUVpUWtJei9lMGZrVE56ZXRET25ML1krN2I1OXJONitRWWtGaFFnMnNxWTQ2NkFGbVR5VUVMM0JBNnVWL2l1akZTODdta0VFWGR1ZGpSeDNOTEVmN1JteUhXUzc0MC9YN256bU9zN3ZDYlFneDc5WWtGRk9kWi9hQjRyVXJOS3NsQkRCVUNxTk9RZWtGSlZKZ2haVUd1dEdRUVNIRmljTGtnTFgyc2dWVk9NTWEyeisvL1JOTGEzVk82OHp0c2MydENDdTJIWUFXOWRROFpJY0laSU41eGJVVkZRY2E2b2cramJ3RGVEVk0wM0hIUmJjeU81N3duam5WVnV4N1lqTDIvU3B6T09kOTB5NnVmdmx2cXB4TkQydW1mYzUyWGtxblhDZFJGTjdLUnllQmY0eDNqMFU2N3pNdzJCYXBOSFhXYmpTMStGeXVrbWlGeDd2N3ZqdHNjZnp3ODYrSVJPUHg2L2xUYmowWHZ2N3lVTkxua3k4eU1QQUtiTGdybndNZkpaRUw2OXI1bDBiRGVhWGRvdm1xOWlxSlBKZms4MTBIVWNPRDFmT1BGelpoc3RPSXVjNURYdzdlUnk0L3FuTllFdFB4ZEdmUEYxOU1Sb0xzbHI4bjliOGNQOWU5NkY1MGNleE8yK3l3SzlTTTZzTFBGd3U5RENEd0NsdzlPbnlMZzhEcnVNbzQydm1kVW1VVldUeTBOSE5sTlBBMXlSNDRiZmlyazAzY3gxSHZGay9mZjVYN1YyYlJrNlJpdnRaNk9zbTJTV2NNS2RMSXY5SXQvWU5QSDIzWUl0NVk1NzcvZjBWS2FqQTUrakErUG5xWkVHQkpUdFFwU0dDbzlGb0wzOERtN0twQ1VYZ2grR3VmamJLWG40WURnRmNWZXFxZGZieXlHU0d3Qis5bndXVmVpL1BOa1o3Q1lEeDNjQzZsNnFpcE1jVjVaVG9zdTREQUFUV3BMakZLZVVLZ1RkY1ZVTU5PSm1NczV4eittVUxjL2gvbHdJd05EV0hsRkpqSm1tdEJnaUEwUStkQWpQNWdRTEFCTTRwQWpYTm1kSjFONll2Mk96eW1KVGl5dVFpNXpLYmxFSmdNNDF2a3JhMEh2VWl2dS9sNWZZNlZyK0txc0xFN0tNcXlncWUvZzRBQVAvL0MxdThEOE1FQUFBPQ==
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
            annotations: {checksum: a7756f50de4dfa56c5b81ee92989ed06bec5549ff72857121853a00f3e6a120f}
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
            annotations: {checksum: a7756f50de4dfa56c5b81ee92989ed06bec5549ff72857121853a00f3e6a120f}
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
