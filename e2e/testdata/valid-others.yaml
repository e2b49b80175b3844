# More valid objects for TestTheValidatorAgreesWithTheServer to damage.
apiVersion: v1
kind: Service
metadata:
  name: checkout
  namespace: store
  labels: {app: checkout}
spec:
  selector: {app: checkout}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  internalTrafficPolicy: Cluster
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  ports:
    - {name: http, port: 80, targetPort: http, appProtocol: http}
    - {name: metrics, port: 9090, targetPort: 9090, protocol: TCP}
---
apiVersion: v1
kind: Service
metadata: {name: edge, namespace: store}
spec:
  type: LoadBalancer
  selector: {app: edge}
  externalTrafficPolicy: Cluster
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports: [{port: 443, targetPort: 8443, nodePort: 30443}]
---
apiVersion: v1
kind: Service
metadata: {name: ledger, namespace: store}
spec: {clusterIP: None, selector: {app: ledger}, publishNotReadyAddresses: true}
---
apiVersion: v1
kind: Service
metadata: {name: bank, namespace: store}
spec: {type: ExternalName, externalName: bank.example.com}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: checkout
  namespace: store
  annotations: {cert-manager.io/cluster-issuer: public}
spec:
  ingressClassName: nginx
  defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: static}}
  tls: [{hosts: [store.example.com, "*.store.example.com"], secretName: checkout-tls}]
  rules:
    - host: store.example.com
      http:
        paths:
          - {path: /pay, pathType: Prefix, backend: {service: {name: checkout, port: {name: http}}}}
          - {path: /, pathType: ImplementationSpecific, backend: {service: {name: edge, port: {number: 443}}}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: checkout, namespace: store}
spec:
  podSelector: {matchLabels: {app: checkout}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {role: edge}}, podSelector: {}}]
      ports: [{port: http, protocol: TCP}]
  egress:
    - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.9.0.0/16]}}]
      ports: [{port: 5000, endPort: 5100, protocol: UDP}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: checkout
  namespace: store
  finalizers: [example.com/keep]
data: {theme: dark, app.ini: "[server]\nport = 8080\n"}
binaryData: {logo.gif: R0lGODlh}
immutable: false
---
apiVersion: v1
kind: Secret
metadata: {name: checkout, namespace: store}
type: Opaque
data: {dsn: bm90IGEgc2VjcmV0}
stringData: {note: made up}
---
apiVersion: v1
kind: Secret
metadata: {name: checkout-tls, namespace: store}
type: kubernetes.io/tls
data: {tls.crt: Y2VydA==, tls.key: a2V5}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: store}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: uploads, namespace: store}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared
  volumeMode: Filesystem
  resources: {requests: {storage: 5Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: scratch-1}
spec:
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  storageClassName: local
  local: {path: /mnt/scratch}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: shared}
provisioner: nfs.csi.k8s.io
parameters: {share: /exports}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
mountOptions: [hard]
allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a]}]}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: checkout, namespace: store}
automountServiceAccountToken: false
imagePullSecrets: [{name: registry}]
secrets: [{name: checkout}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "store:leader", namespace: store}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [checkout], verbs: [get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: store-metrics}
rules:
  - {apiGroups: [""], resources: [nodes/metrics], verbs: [get]}
  - {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: store-support}
aggregationRule:
  clusterRoleSelectors: [{matchLabels: {example.com/support: "true"}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: leader, namespace: store}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "store:leader"}
subjects:
  - {kind: ServiceAccount, name: checkout}
  - {kind: User, name: ada@example.com, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: store-metrics}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: store-metrics}
subjects: [{kind: ServiceAccount, name: checkout, namespace: store}, {kind: Group, name: on-call}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: storefront}
value: 1000
preemptionPolicy: Never
description: What customers wait for.
---
apiVersion: v1
kind: Namespace
metadata:
  name: staging
  labels: {pod-security.kubernetes.io/warn: baseline}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: budget, namespace: default}
spec:
  hard: {requests.cpu: "20", limits.memory: 64Gi, pods: 100}
  scopes: [NotTerminating]
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [storefront]}]
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: default}
spec:
  limits:
    - {type: Container, min: {cpu: 10m}, defaultRequest: {cpu: 50m}, default: {cpu: 500m}, max: {cpu: "4"}}
    - {type: PersistentVolumeClaim, max: {storage: 50Gi}}
---
# Nothing is of the group that it matches, so it is never called.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: pricing}
webhooks:
  - name: prices.store.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Equivalent
    timeoutSeconds: 5
    clientConfig:
      caBundle: Cg==
      service: {name: pricing, namespace: store, path: /validate, port: 8443}
    namespaceSelector: {matchLabels: {pricing: checked}}
    rules:
      - {apiGroups: [unused.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [prices], scope: Namespaced}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: coupons.store.example.com}
spec:
  group: store.example.com
  scope: Cluster
  names: {plural: coupons, singular: coupon, kind: Coupon, listKind: CouponList, shortNames: [cpn], categories: [store]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: [{name: Code, type: string, jsonPath: .spec.code}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [code]
              properties:
                code: {type: string, pattern: '^[A-Z]+$', maxLength: 12, description: What the customer types.}
                rates: {type: object, additionalProperties: {type: number}}
                products: {type: array, items: {type: object, properties: {sku: {type: string}}}}
---
apiVersion: store.example.com/v1
kind: Warehouse
metadata: {name: north, namespace: store}
spec:
  region: north
  code: WH-12
  capacity: 5000
  humidity: 0.45
  opened: "2021-03-04T08:00:00Z"
  cooled: true
  note: null
  reserve: 10%
  tags: [bonded, rail]
  contacts: {day: ada, night: grace}
  docks:
    - {number: 1, side: east, doors: 2}
    - {number: 2}
  supply: {grid: {phases: 3}}
  extras: {anything: [goes, {here: 1}], limit: 3}
  probe:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: probe}
    data: {a: b}
---
apiVersion: store.example.com/v1
kind: Shelf
metadata: {name: a-1, namespace: store}
spec: {height: 2}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: store, namespace: store}
spec:
  interval: 5m
  url: https://gitlab.example.com/store/deploy.git
  ref: {branch: main}
  secretRef: {name: git}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: store, namespace: store}
spec:
  interval: 10m
  path: ./apps
  prune: true
  sourceRef: {kind: GitRepository, name: store}
  dependsOn: [{name: infrastructure}]
  healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: checkout, namespace: store}]
  postBuild:
    substitute: {region: north}
    substituteFrom: [{kind: ConfigMap, name: settings, optional: true}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cache, namespace: store}
spec:
  interval: 30m
  chart:
    spec: {chart: cache, version: 1.2.3, sourceRef: {kind: HelmRepository, name: charts}}
  install: {remediation: {retries: 3}}
  valuesFrom: [{kind: Secret, name: cache}]
  values: {replicas: 2}
