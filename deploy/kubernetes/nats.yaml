apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  clusterIP: None
  # The servers must find each other before any can be ready.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: nats}
  ports:
    - {name: client, port: 4222}
    - {name: route, port: 6222}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  serviceName: nats
  replicas: 3
  # One server alone has no quorum, and would never let the next start.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: nats}
  template:
    metadata:
      labels: {app.kubernetes.io/name: nats}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      # Two copies on one node would lose the quorum with it.
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: nats}
      containers:
        - name: nats
          image: nats:2.12-alpine
          args: [--config, /etc/nats/nats.conf]
          env:
            - name: SERVER_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: citecast, key: NATS_PASSWORD}
            - name: NATS_ROUTE_PASSWORD
              valueFrom:
                secretKeyRef: {name: citecast, key: NATS_ROUTE_PASSWORD}
            # NATS parses these values as configuration, hence the inner quotes.
            - {name: CLIENT_PASSWORD, value: '"$(NATS_PASSWORD)"'}
            - {name: ROUTE_PASSWORD, value: '"$(NATS_ROUTE_PASSWORD)"'}
            - name: ROUTES
              value: >-
                ["nats://route:$(NATS_ROUTE_PASSWORD)@nats-0.nats:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-1.nats:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-2.nats:6222"]
            # Go's collector does not see the container's limit.
            - {name: GOMEMLIMIT, value: 1600MiB}
          ports:
            - {name: client, containerPort: 4222}
            - {name: route, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          # Passes once its copy of the stream is current, which paces a rolling update.
          startupProbe:
            httpGet: {path: /healthz, port: monitor}
            timeoutSeconds: 5
            failureThreshold: 360
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitor}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/nats, readOnly: true}
            - {name: data, mountPath: /data}
      volumes:
        - name: config
          configMap: {name: nats}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: nats}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: nats}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: citecast}
      ports: [{port: 4222}]
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: nats}
      ports: [{port: 6222}]
