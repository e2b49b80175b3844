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
      data: {password: TDZwb2t3RTk1THhFdXc1Ug==}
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
      data: {password: TDZwb2t3RTk1THhFdXc1Ug==}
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
      data: {password: dzR5SHVOM2pvUkZ6R3ZLZg==}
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
      data: {password: dzR5SHVOM2pvUkZ6R3ZLZg==}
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
            release: SDRzSUFBQUFBQUFDLzVSVmJaT2lPQkQrSzFUdXErTUFyczVCMVgwUVprVG1SVStkSWNLNmRSVkNoT3drZ1NQQlVhZjg3MWZCMVhHMzl0NzhJdjJrMC8xMDgzVHpEZ1RpQkxnZ0pRVVZHZWdBS3RZbGNOL0JtdFpTL1pHUmlwVTdrZ0VYMktZOXVMTHNxNTcxYkRwdXozRXRwK3NNYkd2UXMzNU5RQWN3OVAvOE04S0lhajFiUStLYVZvcVdBcmdnRkZJaHhneGM4a283Z1E2UUNxbEdBaGVjTXh3NkFCZW9WcG9zSndwbFNDSDkvR05CRzFMTFkxaXJhM1pOMEFHb290RVozTmc2RWl2eEszQkZ3MWdIS01JcmhoU1J3UDE4RG5jR3I2VXFhNVNUN2c1eHBwbTNhUUhwU1JVR2pJZCtIOFp3YXlYTHB5Ympqc3lneGNLeDVmaDg5SWFpaEdFeHFWTDcweUFjeDF1ZnF5cmxzMEU0OGxvYzkrWXNGWE9ZMmxzcmhkRnRHb3lxZEZhcFpEa3ZrbUJreHMvbFEraDdUUXd0TnFVZVRXQ2g3ei9nbnNmaWZYdFd4UGFFNGQ1a2t0cHpodmRsRHExN0ZzUDVFbk5tSmk5T0U5dFI1dE5oam5tMFQzdlJMcmFqL1pSNk41aEgyd3hHKzJ6OE5BakhhcDhGemk2R0dadlM0WFp1TTJjOXEyN0l6c3dUdU4wbkMwL2JCUTRZVEpiM2V3U2Raa285KzJsVzFRajJYNmZVdTAzdFBrY3dtOFRMNFVNS0l6T0c4eUlMN2dZNmQ4cEhLbmt1ODVoSHBmYjNoYnA1WEhnczViTjh2VFFmd0tIems3Ni9rZlNIbnNkTHI0cDR0TU0yMjZSZnl6eGVlbTk0NTF6eXVFdVdua3g3VENXd2IvcmNZbGt3ZW8yWDgyS2FsM2tZOUlzVXZ1aDZiMEsvdjBqZ2xzWExDWHQ4YmZHV3kwVnY5KzE1Yjc3Qlg3VTl6TVBBS3JKZ1VqNEhJNnI3b3Z1b09laC9zaHMyTHp5U0NSenRrMFYvR24vVFFUZzJkU3d6Z2RaYkdvek01UGtjNjN0dUd2TTlHY043bGg3ZlNZSEh3My9pbXE5bngzc2ZuSWV0SGR0T2sya3Q2VjVkNEtFL1ZPY2VCRmFCNEtmTHN6d01tRHBxd05zbE1OUDYzSkZGbjVGZ3BIQ3daWTk4c2trWGpvb2hhNlpmNzc2L08yN2ZhWlhRWVJQeGtkVGFldVJ6Rm90SXRQTkFMM3g5ajZVaUhvUWpkWFBTeHZ3dThxTVhMTU54VXFUalNPdVFQaTN1bmVXc3pDL3pIT2N1YWhKZmE3TDhEUnkrZE1BR3NVYVA3M0dlSlM0SVJ5ZHJUZG5wU0crUVVxeHBydGRHUnRJbUI2NnFHOUlCbTVJMVduN2FPblFBUjRLdWlWVEFCVmRYVnl2eGk3RW9teG9UMXpodW1ldWZiNGVWK05nMHJyR3hWdUtWaXN3MWZ0ZVFWRVNvcU0zak0wVDVTcHlXbUxzU2hxSGxmd3EvRXJJaXVJVVJ4a1RLcHpJajBqVSt6d25LWUUwVm1RcE12dWp6bXNpV21YU045NXI4MlJDcDlPTTNWcTVoQmZSd1dJbC9xK0kwYTk5WGdLcEtYbitVY2R0dVlrNkUrbS9jSldFRXE3SnVEY1BnU09IaUVhV0VhWWFvcWs1WGpJTjJPSkU1ZVY4bTBELzJ0emNONDV4Uy8zQXBGS0tDMVBJTUdjYlZONUljVWZHQkdnYmxiWnRxa2xPcDZsMlhiSkgrQkhWeHlhKzFyMnRkZWhPeGNZM1A3OGRRdDNmZVM5QXhXdTI1eGdwWUszRDRzaEtYWHlDcjA2NDFXU0dzZDVzc3lnb2MvZ29BQVAvL3dmOVJzSU1IQUFBPQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVTMzUGlOaEQrVnp6N2JNQVdnUTU2TzJoTmMrbGMyaVFITnBkTVJwS0ZMZEN2c1dRM2tPRi83OGdjOU5wcEh1b25yWGIzMi9YdTkra2RORkVjTU5URzdIa0pNUWk5TllEZllTc2E1MTlMYnFVNThCSXdvQVJOQnlrYWpOT25aSWJITTR5U0licEpKak0wbmFZYmlFR1MvNWxRY3NsOUg5b2JqalhDZW1FMFlMalZ6aE1wSTJhVURVRVFnL1BFdHc0d1hFdWNZbUExYVh4b1YzRlBTdUpKT1AvN2x6cmV1RE5zT2t5R0NjUkFyRmhkTHpzVWtLUmhlOEM2bFRJR3o1V1Z4SE1IK05zVjdubzUyaGs2UEJBbFE5ZDlTU2p5dVYycDFZRWgyZEdkcVFxVkpRV3F1bkwzeXgxQnN0MzhiS3BITlJNTGxjcHltZTJML0tHK3IweDF1NXpVZFAxMWVydXNPNHE4M0h3S2QxbEwxU3dwOGdkTDBlVFl4eTArVldTNWN2UnhjaVNMbWFGbzF0eUwrWjlNZmZWa1BUbVd5OHpSeFZ0dmwvbGNNNVh0TjMvWUkxdXVkbjMrcncrUzVuTlg1QS95Z3NmR2Mxa2N6VjA0OTdaYUJaeERtYzA3dXBRNy9tU3FKN1ZDbS96MkdsT2dXVnN1TTB2RHZ4NU50Ujc3dGxpbjhsN01mYkdXN1crTHVhWHJURytlVE1EVEpQK1NNTDF2TjNsZGgvcWJ4OG1Pb3FTajY4elNuWG5icnBJN09MM0UwQkhaaG5HZjUrOVl6Ulc1V0ZzaEw2NVQzRy8xSDN1NXJua3ZkT0RTWjBNaEJrdDhmWFdPL25OM2ltaXg1YzREL29FUE9LTEVzM3JVcGM4NkFPTG9zNkhQK2tJdi9LeWpLQlRHMFJrNjJFUnI0MGxncnV2OVVWUnpxWWF1SG9VWUhObUdEOFNaMEhFNHQ3WnFTTW1mdGJPYzlSbVgvcjZuWCsvRDEzRG5TZU4vTjFLd0E0Nis4STQzRng4ejJoT2hlZU53OU8zOTNKY2lRc2VSVUtUaU9HcDRKWnh2RGtQK1JvS1Noc3lvVVlqQTZla0ZZdUFkMXo2TUUzNW9Nb3p2N3piaDVidTBtMVlIZGZYZDhQS1YrQTgwUHI0WnAyZzZSaWhvL0NMZ0QrUFQ0WGg2TTA0bU56LzFiNEt0aVF0YmZXd1o0N3c4cS96OFVMemFNQUxScXhJbzM1cUdEOEtBQjZ6aC9mVGhwYWZTUmRocDNGUEVXY0lDb3F1TmhkTmZBUUFBLy8reXAvd2g4UVFBQUE9PQ==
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
            release: SDRzSUFBQUFBQUFDLzVTU1cyK2pTQkNGL3dxcWZjVU9semlSVzhwRFRCWkNya3FNdVMyclZidHBBNmE3UVhSang0bjgzMWNRMlRNanpjdThVWWZpcTBQVitRS0JPUVVFTlcwVjZGQ0pUUVBvQ3paVko5Vi9PVzFaYzZBNUlMQU02MnBpV2hQYkRJdzVzdWZJTXFlWGw3WTV2ekptMXlub3dQQWZmcEJUUnRYWU9oYVNkRldycWtZQUFsOUloUm5UU01QYm9RbDBrQXFyWGdLQzg0aWpEcVRFblJyc2NxcHdqaFVlbm4vOW9SM3Q1RGZVbkJwVEEzVEFiUldleFowMWNGaERha0NpWjB3SFJYbkxzS0lTMEQ5bjJGbThrSlIwVkUwUG1MUEI5amdUa25qUmhqdzhFSXZ0MXR1bXlMZC9QMktMOWVsZFU2eXNjRXQ0YURqY1pMbm4xa244WHI0V1RlRjdzM0lkcmE3OGUzWHRPN05sR24yd0pINWhUL1dvRjV2WWVFdzkxMGlDNXRGM0Z2c2tmdm5NcmZsaFlGSmJGcW5IaE84OGpEeS91cTJJNTM0U085OFIvbGI1VG5sSW9sbjlGbjNzc2VlKzVwRlJQQWRKc1hFVzFjdjJuYTM1YytzN3BWeGI4eTZQYnd0ZkpCOEQ0K1RWcjI3N0ZROWxHcm1mNlhMMm1rUW1JL2FpVEt4VjhjUWUyTm9MUzJLdCtvQzdLbDNXbzFjNC9xdkREck4rMk56M0tpVXBLY2VuYWxPeDA2dWpEaHlMYWtPbEFnU1R5U1FUZjJuTHB1OElSZHB3dUl2Zkxqd1RQMjZIdEoyWmlib1NPZEtXWTBzbVRpbEFtZEMwNFhMZnNFeWN4UlpMdVcrNkhHbkJYYnBmVzhwK0Qyb3p1Qy9kUENibXFyaTV5Y1RQb1RIMU1RR3l4V1NJZ1N5YkZvNy9Cd0FBLy84dE9USUNOQU1BQUE9PQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVDcyL3FOaFQ5VnlMdmE2QkpVT2l3OUQ0UU5pQjdMZWlWUGhJeXBzbHhUT0xpWDRxZHRGRHh2MDlPUzlwdDJxVG5MM0NQN3puM1JENzNGUWpFQ1lCQU5JeVJBcmlBaW9NRThCVWNhSzNObndWUlRKNUlBU0FJdkdBODhJUEJ5SC8wSm5BMGdZRS9ISWZoT1BqNWRoUm13QVVNL1NDaElJeVlyclVyTks2cE1sUUtBRUVzdEVHTU9WaHlaWnVBQzdSQnB0RUFnbjdFeFFXNFFyV3hkamt4cUVBRzJmLy8vS1NXMVBwTjFoOTZRdys0QUNtNjdjRTJzRXBNNGlPQWx1TUNRN2hpeUJBTjRPKzlYQS9lUEpOOGVFS2NXZGZkU0xCTEk3WGwyeE1PV0pzL3lYS1hScy80TkFudXY2a2FKZUZ4VGFOZnN6VFMrWWlaTEFtOUdmZFpzWmdmZCtsRHRTNWxHUy9DS2srK2orT2x1WTFuNFNaTFh0Z3VYYkc3WTRlWGg5VDdpa2NSMjUzbDEzZ1duYnY3MFVPTG4ydzlMZU9GWHhXTGxYeGN6R21Xdkp6WE5McTFIdXd2T1UyYjczeXJzMlIrempiaGVwZjRMRjc2azNqcFdTMHZTL3puZkRIM3NzZGU2Ky9lTERhTDlDNzVqZVhMZSt1eHdzdnAvM2t0RDk5NlhwWHpzQzBXY3c4bGt3YWYzMmNzVjg5WmNqK2UwZWxiMzJMVjV1S2hRa25Jc1BpRXo2YmwzU1pxck9jMWpjd3VZYzNudTNnV3FUeVppK3hSbHBodkJVcFhIaGJISmt1cktrOGpuVzNDcHp6dzJqeVpxL3hKdnN6S0wxL0E1UThYdElnMTlubmYzbHZqaW5CMHJRNlVYYTh1THVCSTBBUFJCa0F3R0F6MjRpZG5JNXNhRStpODVldm0zN25ZaTQ5OFFRY3BwVzlhZnkrT1ZCVFErYVZMTHlmQzdNVTF0SEF2SE1mRzdDcTZGMW9SM01HYU1JS05yTHZDY1RneXVMcERPV0VhT3E5SXFTdkZ1ZGlHcTVscjkrY0I5ckQvWk5xRGhKQUcyUlhVNzR6ZWhqMVlDb09vSUxYdUljY1p2QnZuaUlvUDFIRW9SeVdCVGsxS3FrMTlHcElYWkZkNWlDVy9zYjNRMzR2UHUrbTczYUpwaGJEZE5sMUpCUzUvQlFBQS8vL3p3eU5MbndRQUFBPT0=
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
            release: SDRzSUFBQUFBQUFDLzV4VWEyL3FPQlArSzVIZnIwQVRoNlFsVWo4QXAwQW9iVlV1dWIyc1ZvNWpjc0Z4b3RpQlFzVi9YemtVMnE3T25xTmRTNGg0UFBQTTgzZzg4dzRZeWdtd1FJVllWT1NnQlZLMktZRDFEalpweGNXZkVTbHBjU0FSc0FCVW9kbldZRnZYbG1yUDBuc1cxRHAzcHFaQ1E5UDFBTFFBUmY4eUlDS1VpTWExMlhCY3BhVklDd1lzWURNdUVLVUtMdkpTT29FVzRBS0ptZ01MWEZPY1dnQW5xQktTYms0RWlwQkE4dnZ2a25hazRtZFlyYU4yVk5BQ3FFeWRxM0VISlJJdDhCWllyS2EwQlFUSlM0b0U0Y0Q2L3hYdWFyemhCRmRFZEE0b3A1SjRreFg0M3FCMGN1ZUFJZDJGV1JGSDJjTWpnclFPZmhUeENqb1p6aDExbUdzMEdvKzJ2amRQWHVJaXRzZEdFcm9yMDU2SVczdG9MQUwzamZyZU01MXRHM3U4OGRUSFlEeFMvV1h4YUE4SGU5OTdQa2F3ZDVDWVJPY3h6a2QxOEREaWVKd2tTK1lJKzhjRHRDZjcyTTk4TlhDTnpKNW92V0Y4Znc5T3JaL0kySlB3TnhwOGI3REhoeDU4ZWkwcjVCcmJsM1R3RUhnREh1cFVCSzd4bi9SZ2ZVRDlZNlBuMkp6cjh4M081TDRmMjJNdGljYlB4WEk4U2dQMzdmaVNEbTRsQi9sUER2MTZsVHM4Y0VmSFlHRzgrSzVHcFQ1N29rb3NOWEMxZlRnZXFjSHlpdldkbTdRTkI5eDNwelNjUEVtT0NaNzBmOFUxM3J4ZTQ1SXdOM2JSZUtRaXQxZmo0MGVPODFtR3hrNkc5R2N0WEo3cmdsd2pDeWZPTmxqMEN6eVpsaUY3aldkMFRrTnZ3SDF2VG1mYmFZS2g4K3A3ODhJZTJqdjg4VDVtakNhaHUwOGZGLzFhMWhIREpIbktWaERyam1ocW1UYjVqbmpzWkY4MFpTRTBWTitsZGVCTmo1OTIrVlBqTUIrSllGbkVvVHNxdzI5bi9SaTVXaEpBV2E4cERTQTlScE9wTWN1ZHJ0L2M1YXIyWVUvTW9KWWd0MnMrdlJiMzRQUkhDK3dRcldWbm5GdUY0NFRrNkxMYnBQUnlkR3FCSExGMFE3Z0FGbWkzMjJ2MlAyVlIxQlVtbG5KdXpadWZ0dFNhZlhhbnBleTBOZHVtTExLVVJlT3lacGRPdDlaTVVlU2p2c0N0MmRWY0lzNzNSUlZaU25TY0c0dUo4L0lFeTkxcUc1aHpQWmdGOGYzOW12Mk8wcVU5dnZOQlpjbHZQa245YUdaUlR0aXZpZkdTNE1iTUNTVllGRld6VVpRY0Naek1VRWdvdDVSM1ZKYVhFT1VrSFM1a0x0NWZFOGhGL3pGU0xzUllJWkFjcVB3YW9TZzRJWGpMNjl4U01GWjFMWUtvWjhJNzB0VTNxdGt6ZTdjbTNvUWJGWGRKWkpwcUx6THV0TnV1ZVFjMXFPSW9pcnJxblh4cytpYU15Qm56S3EwQkw1aEFLU1BWMTR6dGo4dklVY28rcllxUzVpaVdkMFRpbEl2cTBDRnZTQTc3RGk3eUcrbHJhV3YyZFhwcnJXYUc4UkpoT2NoNFVwVGc5RmNBQUFELy8vZ0l6VlRCQmdBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVFlXK2pPQkQ5SzVidkswbUJOS25pYnlHM0VLN2RSbTI2SWJCWm5ZeHh3STF0RURhMHRNcC9QNWx1YU81V2Q5TDVTekxQTTI4ZTR6ZnZVR0pCSVlLTnJDbk9PbWhCSmc4bFJPL3d3R3FsLzh4b3hjdU9aaEJCMTNabkk4Y2RUWnduZTQ0bWMrUzZZK2Y2NW1ZMnU1NjdDYlFneC8reklLT2M2ajYxRHhTcFdhVlpLU0dDb1ZRYWN3NUlLU3FUQkMyb05OYU5nZ2dPTFU0V0pBV3V0WkVycU1ZWjF0ajgvK1diV2xxckQxNW5iSTl0YUVGY3NlMEF0cTZoNGlVNVFpUWJ6aTJvcWFnNDFsUkI5SDNnRzhDckY1cU9PeXk0a2QzM2hQSE9xN1ppMnhHWHQrbHptY2M3NzRWMGMvZnJRMVhqYUhwY00rOUxzdk5VT3VFNmlhYjJVamc4Qy94anZIc3Mxbm1aaDhHMFNLTnZzM0NsYjhMbGRKTkVyenplM2ZPN1k0L25oNTE5U3lZZWo5L0syM0RwdmZYM2s4ZVdQSnQ0a1llQlUyVEJmZmtVK0N5Slh0L1d6THN4R3N3djdSYk5ON0ZWU2VTL0padnBPbzRjSHE2Y2ViaXlEWmVkUk01TEd2aDI4alJ3L1YyYndaYWVpcU0vZUxyNmFqUVdaTFg0TDYzNTRlR2o3bFB6b285amQ5NWtnVitsWmxZWGVMaGM2R0VHZ1ZQZzZQcnlMZzhEcnVNbzQydm1kVW1VVldUeTJOSE5sTlBBMXlSNDVYZml2azAzY3gxSHZGay9mL2xIN1gyYlJrNlJpb2RaNk9zbTJTV2NNS2RMSXY5SXQvWXRQUDJ3WUl0NVk1Nzc0LzBWS2FqQTUrakErUG5xWkVHQkpUdFFwU0dDbzlGb0wzOERtN0twQ1VYZ3ArR3VmalhLWG40YURnRmNWZXFxZGZieXlHU0d3Tys5bndXVmVpL1BOa1o3Q1lEeDNjQzZsNnFpcE1jVjVaVG9zdTREQUFUV3BMakRLZVVLZ1hkY1ZVTU5PSm1NczV4eittVUxjL2kvbHdJd05EV0hsRkpqSm1tdEJnaUEwVStkQWpQNWlRTEFCTTRwQWpYTm1kSjFONmF2Mk96eW1KVGl5dVFpNXpLYmxFSmdNNDN2a3JhMEh2VWlmdXpsNWZZNlZyK0txc0xFN0tNcXlncWUvZ29BQVAvL3BUWWczTU1FQUFBPQ==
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
            annotations: {checksum: cc031d2a9628e43f0696976cfbf0c4ed6609d58174682120cddd408b2503fbde}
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
            annotations: {checksum: cc031d2a9628e43f0696976cfbf0c4ed6609d58174682120cddd408b2503fbde}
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
