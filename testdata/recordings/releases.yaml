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
      data: {password: NlBNazBPNUVvRllTT0JWOA==}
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
      data: {password: NlBNazBPNUVvRllTT0JWOA==}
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
      data: {password: RGRadmVQc1M4ZEtzQktxQw==}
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
      data: {password: RGRadmVQc1M4ZEtzQktxQw==}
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
            release: SDRzSUFBQUFBQUFDLzVSVlc1T2lPQlQrSzFUMjFlNEdISFdsYWgrRWJwRys2S3JkQkJpbnRrS0lrT2trc0NUWWFwZi9mU3M0MnM3VTdNMFhPVi9PNWN2aE80ZDNJQkFud0FFcEthaklRQWRRc1M2Qjh3N1d0SmJxajR4VXJOeVJERGpBTnUzK2xXVmYyZjFuYStDWUE2ZHJYWGZOM3FkZkIzM1RTa0FITVBRL0F6TENpR3BkVzBQaW1sYUtsZ0k0SUJCU0ljWU1YUEpLTzRFT2tBcXBSZ0lIbkVzY09nQVhxRmFhTGljS1pVZ2gvZnpqbFRha2xzZTAxclY1YllJT1FCVU56K0RHMXBsWWlWK0JJeHJHT2tBUlhqR2tpQVRPNTNPNk0zZ2pWVm1qbkZ6dkVHZWFlVnNXa0s1VWdjOTQ0UFZnRExkV0VqMDFHUi9LREZvc21GaERqNC9mVUpnd0xLWlZhbi9xQjVONDYzRlZwWHplRDhadWkrUHVncVZpQVZON2E2VXd2RTM5Y1pYT0s1VkVpeUx4eDJiOFhENEVudHZFMEdJejZ0SUVGanIrQVhkZEZ1L2JzeUsycHd4M3A5UFVYakM4TDNObzNiTVlMaUxNbVptOERKdllEak9Qam5MTXczM2FEWGV4SGU1bjFCMWdIbTR6R082enlWTS9tS2g5NWc5M01jellqSTYyQzVzTjEvTnFRSFptbnNEdFBsbTYyaTZ3ejJBUzNlOFJIRFl6NnRwUDg2cEdzUGM2bys1dGF2YzRndGswamtZUEtRek5HQzZLekwvcjY5b3BINnZrdWN4akhwYmEzeE5xOExoMFdjcm4rVG95SDhDaDg1Tyt2NUgwaDU3SGtWdUZQTnhobTIzU3IyVWVSKzRiM2cwdmVkd2xrU3ZUTGxNSjdKa2V0MWptajEvamFGSE04aklQL0Y2UndoZDkzMEhnOVpZSjNMSTRtckxIMXhadnVWejBkdCtlZHhjYi9GWGJvenp3clNMenArV3pQNmE2TDdxUG1vUCtKN3RSODhKRG1jRHhQbG4yWnZFM0hRUVRVK2N5RTJpOXBmN1lUSjdQdWI3bnBqSFBsVEc4WitueG5SUjRNdm9ucnZsNmZvejc0RHhxN2RnZU5wbldrdTdWQlI1NEkzWHVnVzhWQ0g2NlBNc0RuNm1qQnR4ZEFqT3R6eDFaOWhqeHh3cjdXL2JJcDV0ME9WUXhaTTNzNjkzM3NaUDJuVllKSFRVaEgwdXRyVWUrWUxFSVJUc1A5TUxYYzFrcTRuNHdWb09UTmhaM29SZStZQmxNa2lLZGhGcUg5R2w1UDR6bVpYNVo1emgzWVpONFdwUGxiK0R3cFFNMmlEVjZmSS96TEhGQk9EcFphOHBPUjNxRGxHSk5jNzAyTXBJMk9YQlUzWkFPMkpTczBmTFQxcUVET0JKMFRhUUNEcmk2dWxxSlg0eGwyZFNZT01aeHk5ejhmRHVzeE1lbWNZeU50Ukt2VkdTTzhidUdwQ0pDaFcwZGp5SEtWK0sweEp5Vk1Bd3QvMVA2bFpBVndTMk1NQ1pTUHBVWmtZN3hlVUZRQm11cXlFeGc4a1dmMTBTMnpLUmp2TmZrejRaSXBSKy9zWElNeTZlSHcwcjgyeTFPcy9iOURWQlZ5WnVQYTl5Mm01Z1RvZjRiZDBrWXdhcXNXOE13T0ZLNGVFUXBZWm9ocXFwVGlISFFEaWN5SisvTEF2ckgvamJTTU00bDlRK1hRaUVxU0MzUGtHRmNmU1BKRVJVZnFHRlEzcmFwSmptVnF0NWRreTNTbjZCclhQSWI3ZXRZbDk1RWJCemo4L3N4MWUyZCsrSjNqRlo3anJFQzFnb2N2cXpFNVJmSTZyUnJUVllJNjkwbWk3SUNoNzhDQUFELy95c3dBbENGQndBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVTNYTGlSaE45RlZWZkM1QkVpWis1Vy9nK0VhOVQ2OFQyZ3NUYTVab1pEZExBL0pWbXBCaGN2SHRxeEVJMnFleEZ1SnJ1UG4yNjFkMkhEMUJZTWtCUWEzMWdKWVRBMVU0RCtvQWRiNng3SzVrUitzaEtRSkJFeVdRUUo0Tms4aHhQVVRSRjQyUTRucy9pK1hnYXhWc0lRZUQvbUZBeXdWd1A3UTFMRzI0YzF3b1EzQ25yc0JBQjFkSjRFSVJnSFhhdEJRUzNFdWNRYUkwYjU5dVZ6T0VTTyt6Zi8veWtqalgyUWhzUG8yRUVJV0REMXpkbmwzZ21vZWtCa0dxRkNNRXhhUVIyekFMNmRxTzdPVWQ3VFlaSExJWHZ1aThKUmI0d2E3ayswa1IwWksrclFtWlJrVlJkdWYvL1BVNUV1LzJmcnA3a25DOWxMTXBWZGlqeXgvcWgwdFhkS3EzSjV1dmtibFYzSkhGaSs4bjdzcGJJZVZUa2o0WWs2YW5ITFQ5VmVMVzI1Q2s5NGVWY2syVGVQUERGSDFSK2RYaVRuc3BWWnNueXZiZkxmS0dvekE3YjM4MkpydGI3UHYrWFIwSHloUzN5UjNIbG8rT0ZLRTc2M3I5N1c2NDl6N0hNRmgxWmlUMTcxdFd6WENmYi9PNkdLWko1VzY0eVEveTNublMxR2J1MjJNVGlnUzljc1JIdHI4dUZJWnRNYlorMTUxTTQveEpSZFdpM2VWMzcrdHVuZEUrU3FDT2J6SkM5ZnQrdG8zczR2NGJRWWRINmNWL21iMm5OSkw1YU95NnVvWFBZYi9WdmU3bXQrY0NWdjZYUG1rQUlCcnY2Rmh6OTYrNGtWbnpIckFQMHd6MmdnR0JINjFFWHZ5aFBpSUxQbXJ5bzYzbWhGeFVFdmpBS0x0VGV4a3BwaC8zbDJqNGVCRFVUY21qcmtjZWd3RFJzd0M4SEhmcDNhNm9HbCt4RldjTm9uM0h0NzN2NnplOS9EYk1PTis0M0xUZzlvdUFMNjFoempWR3RIT2FLTlJZRjN6NHVmVW5NVlJod2lTdUdnb1pWM0xybU9HVHYyQ3RwU0xVY2VRU0t6NjhRQXV1WWNuNmM4RU9UZm54L3RRbXYzNlhkdE1xcnErK0dsVy9ZL1VUajZXdytHMDhuMDdIWCtGWEFQOFdQaDVOMEZxZHBGTTg4M3RUWStxMCt0WlF5Vmw1VWZ2bWplRE4rQkx4WEpSQzIwdzBiK0FFUGFNUDY2Y05yZjBwWFljZGhmeUxXWU9vWmJhME5uUDhNQUFELy8vMXhsbUh4QkFBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVTU1g1T2FQQmpGdndyenZMZm9BcTc2Ym1iMlFtbWw3Qi90cmdwQzZYUmlpSUFrZ1NHQlhkM3h1M2ZBMGJZenZla2RPWno1NWVSNXpnY0l6Q2tneUdtcFFJZE03QXBBSDdETEtxbCt4TFJreFlIR2dNQXlyRkhQdEhyV2FHV09rVEZHZzBILy85dlI3ZTM0Ymh5Q0Rnei9teittaktyTzJSMGtxYkpTWllVQUJLNlFDak9ta1lLWHJRbDBrQXFyV2dLQzZ3MG5IVWlLSzlXRzVWVGhHQ3ZjZnYvNW5JWlc4Z3cxKzBiZkFCMXdtWGxYc2JGYURpdElEa2pVak9tZ0tDOFpWbFFDK25hRlhjVWJTVWxGVmYrQU9XdGpkM2RDc0ptV0h2Y094R0xOZGw4azhmN3pJN1pZSFg0cWtyWGw3UW4zREp1YkxIWm1lYkI1VFJkSmtiak9NTjM2NjVIN1JZMWRlN2dNL1hjV2JPYnNLZS8wWkxjeEhrTm5aZ1NyNHRHMXAyL0JabjZNcmJ0RHk2UURtWVFPRTY3OTBQSGNiSklSWjNZa2c3Z2gvQ1Z6N2ZRUStNUDh4WDkvdzg1c0VmdEc4cndLa3AwOXplYjdWN2JsejZWcnAzSnIzVlh4WnBLNEluaHZHWmVzYmphcDE5eVRvVDg3aHN2aEl2Qk5SZ2JUTkxEV3lSTjdZRnZIUzRtMXJsZDhwc0psM21XRjAzY2RHc3pxZG5MblVVcVNVbzR2cDEzR0xyOU9PbkFzc2gyVkNoRDBlcjFJL0tjdGk3b2lGR250NG03K092QkkvTm9kMGhvekVua21ZcVF0TzBza0xpMUFrZEMwZG5ObldDU3VZb21sZkN1cUdHbHpOcDNqNC9UcmZPMDFyNHl0VnNhRHY1amMzMGZpOTlLWWV0Y0FXV0xTMWtDbVJRbW5ud0VBQVAvL3llNSt0VElEQUFBPQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVDcyL3FOaFQ5VnlMdmE2QUp2SUN3OUQ0UU5pQjdMZWlWUGhJeXBzbHhUT0xpWDRxZHRGRHh2MDlPUzhvMmJkTDhCZTd4UGVlZXlPZStBWUU0QVJDSW1qR1NBeGRRY1pBQXZvRURyYlQ1SXllS3lSUEpBUVFEYnpEcStZUGVZUFRrajZFM2hzTXYvZUZrTWhsL0dZMkRGTGlBb2Y5SnlBa2pwbTF0QzQwcnFneVZBa0FRQ1cwUVl3NldYTmttNEFKdGtLazFnS0FiY1hFQkxsRmxyRjFPRE1xUlFmYi8zeitwSVpWK2wvWDdYdDhETGtDS2JqdXdHVmdsSnZFUlFNdHhnU0ZjTVdTSUJ2QzNUcTRENzE1STFqOGh6cXpyZGlUWUphSGE4dTBKRDFpVFBjdGlsNFF2K0RRWlBIeFhGWXFENDVxR3Y2UkpxTE1oTTJrY2VEUHVzM3d4UCs2U3gzSmR5Q0phQkdVVy94aEZTek9PWnNFbWpWL1pMbG14KzJPTEY0ZkUrNGFISWR1ZDViZG9GcDdiKytGamc1OXRQUzJpaFYvbWk1VjhXc3hwR3IrZTF6UWNXdy8ybDV5bTlRKysxV2s4UDZlYllMMkxmUll0L1VtMDlLeVdsOGIrUzdhWWUrbFRwL1ZYYnhhYmhYb1gvOHF5NVlQMVdPTGw5TCs4Rm9mdkhhL01lTkRraTdtSDRrbU56eDh6bHF1WE5INFl6ZWowdlcreGFqTHhXS0k0WUZqYzRMTnBjYjhKYSt0NVRVT3ppMWw5ZXhmTlFwWEZjNUUreVFMenJVREp5c1BpV0tkSldXWkpxTk5OOEp3TnZDYUw1eXA3bHErejR1dFhjUG5kQlExaXRYM2U5L2ZXdUNRY1hhc0RaZGVyaXdzNEV2UkF0QUVROUhxOXZmakoyY2k2d2dRNjcvbTYrMmN1OXVJelg5QkJTdW03eHQrTEl4VTVkSDV1MDh1Sk1IdHhEUzNjQzhleE1idUs3b1ZXQkxld0pveGdJNnUyY0J5T0RDN3ZVVWFZaHM0YlV1cEtjUzYyNFdybTJuMDd3QjcycjB4N2tCRFNJTHVDK29QUjJiQUhTMkVRRmFUU0hlUTR2US9qSEZIeGlUb081YWdnMEtsSVFiV3BUbjN5aXV3cTk3SGtkN1lYK250eHU1dSsyeTZhVmdqYmJkT2xWT0R5WndBQUFQLy96L1NXNnA4RUFBQT0=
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
            release: SDRzSUFBQUFBQUFDLzV4VWJXL2lPQmY5SzVHZnIwQVRRNkJFNmdkZ1NnaWxyWGhwUXZLd1d0bU95UXVPRThVT0ZFYjg5NVhEUU52VjdJeDJJeUhpNDN2UFBjZk92ZDhCUnhrRkZpZ1JEL01NTkVEQ3R6bXd2b050VWdyNVowZ0xsaDlwQ0N3QWRkaHRHckFKdXl1alorazlxOTFwZFh1d0IvdXdhd1NnQVJqNmx3a2haVlRXb2ZWQ2tESXBaSkp6WUFHSEM0a1kwMGllRlNvSU5JQ1FTRllDV09CVzR0d0FKRWFsVkhJektsR0lKRkx2ZjdlMHA2VzQwQm90dmFXREJrQkY0dDdBUFZSTUxDYzdZUEdLc1FhUU5Dc1lrbFFBNi84M3VodDRKeWdwcVd3ZFVjYVU4TG9xOE5mRHdzM2NJNEZzajlNOEN0UEhKd1JaRlh6TG96Zm9waVJ6OVZGbXNOQWU3L3oxSW42TjhzaXh6Umg3YjExbkludk95RndHM2p2ejF5OXN0cXZ4YUx2V253SjdyUHVyL01rWkRRLysrdVVVd3Y1UmNkSzJpRWcycm9MSHNTQjJISys0SzUxdmo5Q1pIQ0kvOWZYQU0xTm5ZdlJIMGNNRE9EZCtZdU5BOFc4OCtPdmhnUno3OEhsZWxNZ3pkNi9KOERGWUR3VnVNeGw0NW4veVE5cEQ1cDlxUDZkNnY3M1lrMVN0QjVGakczRm92K1FyZTV3RTN2dnBOUm4ybEFiMVQ0K0Q2aTF6UmVDTlQ4SFNmUFU5Z3lsL3prUlhYSHJnR1Fkc2ovVmdkZVA2cWsxaG82SHd2U25EazJlbE1TYVR3YSswUnR2NUxTL0dtYmtQN2JHT3ZINUZUajlxWFBaU1pMc3BhcjhZZUhXNUYrU1pLWjY0dTJBNXlNbGtXbUErajJac3dmQjZLUHoxZ3MxMjA1aEFkKzZ2RjdremN2Ymt4L2N4NHl6RzNpRjVXZzRxZFk4RXh2RnorZ1pKMjVYMVhTWjF2Uk94M2ZTVHB4UkRVL2M5VmdYcjZla0RWejg5d3RsWUJxczh3dDY0d0YvMkJoSHlqRGlBNnI2bUxJRHNGRTZtNWl4ek8zNTlsbStWRC90eUJvMFllWjN1OHp4L0FPYy9HbUNQV0tVNjQ5SXFnc1EwUTlmVk5tSFhyWE1EWklnbld5b2tzRUN6MmR6dy8ybkx2Q29KdGJSTGE5Nzl0S1UyL0tNN0xXMXZiUGd1NGFHbExldVFEYjkydXJYaG1xWSs2aXZkaHQvZ0FnbHh5TXZRMGhiMkFvV1pPeWZHY3lkNGxLZjVUcjdQRHc4UEcvNDdTZGYyK0tvSEZZVzQreEQxclo1RkdlVy9GaVlLU21wWVVFYUp6TXQ2b1drWmtpU2VJVXlac0xUdnFDaXVLZHBaQlZ6RlhLTS9GMUFQKzhkTTlTRE9jNG5VUUJXM0RFMGpNU1U3VVdXV3B1djNmZHp0aEVZdjFMZGJoUFZlMXlEM2hvbDZDT05PcHdjSmhyU1BkUlByOTRoZ3F0K0hKdTMydDF2VTd2ZElWNzl3M3F6VjVEbVhLT0cwL0Z5eCtlTXdNcFR3RDFUVGtneEY2b3hvbEFoWkhsdjBIYWxoM3lKNWRxZGlMV1BEUDA5dm8xSFBNRkVnb2dhWmlQTUNuUDhLQUFELy82R2lzaEhCQmdBQQ==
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
            release: SDRzSUFBQUFBQUFDLzVSVFlYT2pOaEQ5S3hyMUszWUExM0dqYjhZOU1FMHVuc1E1WXpqZmRJU1FRYkVrR0NSSWNNYi92U055Sm00ejdVejF4ZDZuM2JlUDFkczNLTEdnRU1GRzFoUm5IYlFnay9zU29qZTRaN1hTZjJhMDRtVkhNNGlnYTd2WEk4Y2R1ZGRQemd6Wk16U1pqaDNYZG1lLzJiTlpBaTNJOGY4c3lDaW51ay90QTBWcVZtbFdTb2hnS0pYR25BTlNpc29rUVFzcWpYV2pJSUpEaTVNRlNZRnJiZVFLcW5HR05UYi9QMzFUUzJ2MXp1dU03YkVOTFlncnRobkExalZVdkNRSGlHVER1UVUxRlJYSG1pcUl2Zzk4QTNqMVF0Tnhod1Uzc3Z1ZU1ONTYxVVpzT3VMeU5uMHU4M2pydlpEdXh2MzZVTlU0bWg1V3pQdVNiRDJWVHJoT29xbTlFQTdQQXY4UWJ4K0xWVjdtWVRBdDB1amJkYmpVczNBeFhTZlJLNCszOS96dTBPUDVmbXZma29uSDQyTjVHeTY4WTM4L2VXekpzNG5uZVJnNFJSYmNsMCtCejVMbzliaGkzc3hvTUwrMG16ZmZ4RVlsa1g5TTF0TlZIRGs4WERvMzRkSTJYSFlTT1M5cDROdkowOEQxZDIwR1czZ3FqdjdnNmZLcjBWaVE1ZnkvdE9iN2gvZTZEODN6UG83ZG15WUwvQ28xczdyQXc4VmNEek1JbkFKSHYxN2U1V0hBZFJ4bGZNVzhMb215aWt3ZU83cWVjaHI0bWdTdi9FN2N0K242UnNjUmIxYlBYLzVSZTkrbWtWT2s0dUU2OUhXVGJCTk9tTk1sa1grZ0cvc1dubjVZc01XOE1jLzkvdjZLRkZUZ2M3Um4vSHgxc3FEQWt1MnAwaERCMFdpMGs3K0FkZG5VaENMdzAzQlhuNDJ5a3grR1F3QlhsYnBxblowOE1Ka2g4SHZ2WjBHbDNzbXpqZEZPQW1COE43RHVwS29vNlhGRk9TVzZyUHNBQUlFMUtlNXdTcmxDNEExWDFWQURUaWJqTE9lY2Z0bkNIUDd2cFFBTVRjMGhwZFNZU1ZxckFRSmc5Rk9ud0V4K29BQXdnWE9LUUUxenBuVGRqZWtyTnJzOEpxVzRNcm5JdWN3bXBSRFlUT083cEMydFI3MklIenQ1dWIyTzFhK2lxakF4KzZpS3NvS252d0lBQVAvLzZUR1dic01FQUFBPQ==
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
            annotations: {checksum: 0089b64d17d0ffab0761c815a7abb4472cb2e9b05b08acbe08d5e69ffa397c60}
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
            annotations: {checksum: 0089b64d17d0ffab0761c815a7abb4472cb2e9b05b08acbe08d5e69ffa397c60}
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
