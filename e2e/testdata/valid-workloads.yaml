# Valid objects for TestTheValidatorAgreesWithTheServer to damage. Each is full of fields, so that many rules are met.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: store
  labels: {app.kubernetes.io/name: checkout, tier: web}
  annotations: {example.com/owner: Team Payments}
spec:
  replicas: 0
  revisionHistoryLimit: 3
  minReadySeconds: 5
  progressDeadlineSeconds: 300
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout, tier: web}
      annotations: {prometheus.io/scrape: "true"}
    spec:
      serviceAccountName: checkout
      priorityClassName: storefront
      terminationGracePeriodSeconds: 45
      imagePullSecrets: [{name: registry}]
      nodeSelector: {kubernetes.io/os: linux}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [44]
        seccompProfile: {type: RuntimeDefault}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 10
              preference:
                matchExpressions: [{key: spot, operator: DoesNotExist}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                namespaces: [store]
                labelSelector:
                  matchExpressions: [{key: app, operator: In, values: [checkout]}]
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          nodeTaintsPolicy: Honor
          labelSelector:
            matchLabels: {app: checkout}
      initContainers:
        - name: migrate
          image: registry.example.com/checkout:2.4.1
          command: [checkout, migrate]
          envFrom: [{secretRef: {name: checkout}}]
      containers:
        - name: app
          image: registry.example.com/checkout:2.4.1
          imagePullPolicy: IfNotPresent
          args: [serve, --port, "8080"]
          workingDir: /srv
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9090, protocol: TCP}
          envFrom: [{prefix: APP_, configMapRef: {name: checkout, optional: true}}]
          env:
            - {name: LOG_LEVEL, value: info}
            - {name: POD_IP, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}
            - {name: DSN, valueFrom: {secretKeyRef: {name: checkout, key: dsn}}}
            - {name: THEME, valueFrom: {configMapKeyRef: {name: checkout, key: theme}}}
            - {name: GOMEMLIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: "1"}}}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: 1, memory: 512Mi}
          readinessProbe:
            httpGet:
              path: /ready
              port: http
              scheme: HTTP
              httpHeaders: [{name: X-Probe, value: ready}]
            periodSeconds: 5
            successThreshold: 2
          livenessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 10, failureThreshold: 6}
          startupProbe: {grpc: {port: 9090}, timeoutSeconds: 3}
          lifecycle:
            preStop: {exec: {command: [sleep, "5"]}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/checkout/app.ini, subPath: app.ini, readOnly: true}
            - {name: scratch, mountPath: /tmp}
            - {name: tls, mountPath: /etc/tls}
      volumes:
        - name: config
          configMap:
            name: checkout
            defaultMode: 420
            items: [{key: app.ini, path: app.ini, mode: 256}]
        - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
        - {name: tls, secret: {secretName: checkout-tls}}
        - {name: uploads, persistentVolumeClaim: {claimName: uploads}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ledger, namespace: store}
spec:
  serviceName: ledger
  replicas: 0
  podManagementPolicy: Parallel
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
        - name: postgres
          image: postgres:17
          ports: [{name: sql, containerPort: 5432}]
          env: [{name: PGDATA, value: /data/pg}]
          readinessProbe: {exec: {command: [pg_isready]}}
          volumeMounts: [{name: data, mountPath: /data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-shipper, namespace: store}
spec:
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  selector:
    matchExpressions: [{key: app, operator: In, values: [log-shipper]}]
  template:
    metadata:
      labels: {app: log-shipper}
    spec:
      restartPolicy: Always
      dnsPolicy: ClusterFirstWithHostNet
      tolerations:
        - {operator: Exists}
        - {key: dedicated, operator: Equal, value: batch, effect: NoSchedule}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
      containers:
        - name: shipper
          image: registry.example.com/shipper:1.9
          terminationMessagePolicy: FallbackToLogsOnError
          ports: [{name: syslog, containerPort: 5140, hostPort: 5140, protocol: UDP}]
          securityContext:
            runAsUser: 0
            seccompProfile: {type: Localhost, localhostProfile: profiles/shipper.json}
          volumeMounts:
            - {name: logs, mountPath: /var/log, mountPropagation: HostToContainer}
      volumes:
        - {name: logs, hostPath: {path: /var/log, type: Directory}}
        - {name: archive, nfs: {server: nas.example.com, path: /exports/logs}}
        - {name: vault, csi: {driver: secrets-store.csi.k8s.io, readOnly: true, volumeAttributes: {secretProviderClass: logs}}}
        - name: identity
          projected:
            sources:
              - serviceAccountToken: {path: token, audience: logs, expirationSeconds: 3600}
              - configMap: {name: kube-root-ca.crt}
              - secret: {name: shipper, items: [{key: key, path: tls/key}]}
              - downwardAPI:
                  items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]
        - name: buffer
          ephemeral:
            volumeClaimTemplate:
              spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: reindex, namespace: store}
spec:
  suspend: true
  parallelism: 2
  completions: 4
  completionMode: Indexed
  backoffLimit: 2
  activeDeadlineSeconds: 3600
  ttlSecondsAfterFinished: 600
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {operator: In, values: [42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec:
      restartPolicy: Never
      containers: [{name: reindex, image: "registry.example.com/tools:7", args: [reindex]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: invoices, namespace: store}
spec:
  schedule: 15 2 * * MON-FRI
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 2
  jobTemplate:
    metadata:
      labels: {app: invoices}
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: send
              image: registry.example.com/tools:7
              resources: {limits: {ephemeral-storage: 1Gi, example.com/printer: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: toolbox, namespace: store}
spec:
  hostname: toolbox
  subdomain: tools
  restartPolicy: Never
  activeDeadlineSeconds: 86400
  os: {name: linux}
  dnsPolicy: None
  dnsConfig:
    nameservers: [10.96.0.10]
    searches: [store.svc.cluster.local]
    options: [{name: ndots, value: "2"}]
  hostAliases: [{ip: 192.0.2.7, hostnames: [legacy.example.com]}]
  readinessGates: [{conditionType: example.com/warm}]
  securityContext:
    sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]
  initContainers:
    - name: proxy
      image: registry.example.com/proxy:3
      restartPolicy: Always
      startupProbe: {httpGet: {port: 15021}}
  containers:
    - name: shell
      image: debian:13
      stdin: true
      tty: true
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
      lifecycle:
        preStop: {sleep: {seconds: 2}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: checkout, namespace: store}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
    - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 1k}}}
    - type: External
      external:
        metric: {name: queue, selector: {matchLabels: {queue: orders}}}
        target: {type: Value, value: "30"}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 300
      selectPolicy: Min
      policies: [{type: Percent, value: 50, periodSeconds: 60}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: checkout, namespace: store}
spec:
  minAvailable: 50%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app: checkout}
