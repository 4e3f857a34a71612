# For clients: any replica that is ready.
apiVersion: v1
kind: Service
metadata:
  name: citecast
spec:
  selector: {app.kubernetes.io/name: citecast}
  ports:
    - {name: grpc, port: 50051}
    - {name: http, port: 8080}
---
# For Prometheus: every replica, ready or not.
apiVersion: v1
kind: Service
metadata:
  name: citecast-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: citecast}
  ports:
    - {name: http, port: 8080}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: citecast
spec:
  serviceName: citecast-replicas
  replicas: 3
  # A replica that cannot start must not hold up the others.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: citecast}
  template:
    metadata:
      labels: {app.kubernetes.io/name: citecast}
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
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: citecast}
      containers:
        - name: citecast
          image: citecast
          env:
            - name: CITECAST_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: citecast, key: CITECAST_ADMIN_TOKEN}
            - name: CITECAST_WRITE_TOKEN
              valueFrom:
                secretKeyRef: {name: citecast, key: CITECAST_WRITE_TOKEN, optional: true}
            - name: CITECAST_READ_TOKEN
              valueFrom:
                secretKeyRef: {name: citecast, key: CITECAST_READ_TOKEN, optional: true}
            - name: NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: citecast, key: NATS_PASSWORD}
            - name: CITECAST_LOG
              value: "nats://citecast:$(NATS_PASSWORD)@nats-0.nats:4222,\
                nats://citecast:$(NATS_PASSWORD)@nats-1.nats:4222,\
                nats://citecast:$(NATS_PASSWORD)@nats-2.nats:4222"
            - {name: CITECAST_PEER, value: "citecast:50051"}
            # The admin token goes to that peer. Remove this once the replicas serve TLS.
            - {name: CITECAST_ALLOW_CLEAR_TOKEN, value: "1"}
            # Below the mount, whose lost+found would make a new directory look used.
            - {name: CITECAST_DATA, value: /data/citecast}
            - {name: CITECAST_SHUTDOWN_SECONDS, value: "20"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
          # An hour to copy a peer's backup. Catching up only delays readiness, however long it takes.
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 720
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          # Keeps serving while the Service stops sending calls here.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          # The server takes its threads and its memory budget from the limits.
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      terminationGracePeriodSeconds: 30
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
  name: citecast
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: citecast}
