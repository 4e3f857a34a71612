# Three NATS servers and three replicas, with Prometheus and Grafana. See docs/deployment.md.
name: citecast-cluster

x-nats: &nats
  image: nats:2.12-alpine
  command: [--config, /etc/nats/nats.conf]
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [log]
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
    interval: 5s
    start_period: 10m

# NATS parses these values as configuration, hence the inner quotes.
x-nats-environment: &nats-environment
  CLIENT_PASSWORD: '"${NATS_PASSWORD:?set it in deploy/compose/.env}"'
  ROUTE_PASSWORD: '"${NATS_ROUTE_PASSWORD:?set it in deploy/compose/.env}"'
  ROUTES: >-
    ["nats://route:${NATS_ROUTE_PASSWORD}@nats-0:6222",
    "nats://route:${NATS_ROUTE_PASSWORD}@nats-1:6222",
    "nats://route:${NATS_ROUTE_PASSWORD}@nats-2:6222"]

x-replica: &replica
  extends: {file: common.yaml, service: citecast}
  networks: [default, log]
  depends_on:
    nats-0: {condition: service_healthy}
    nats-1: {condition: service_healthy}
    nats-2: {condition: service_healthy}

x-replica-environment: &replica-environment
  CITECAST_LOG: "nats://citecast:${NATS_PASSWORD}@nats-0:4222,\
    nats://citecast:${NATS_PASSWORD}@nats-1:4222,\
    nats://citecast:${NATS_PASSWORD}@nats-2:4222"
  # A new replica sends the admin token to its peer, on this network without TLS.
  CITECAST_ALLOW_CLEAR_TOKEN: "1"
  # By default each would count on most of the machine's memory.
  CITECAST_MEMORY_BUDGET: ${CITECAST_MEMORY_BUDGET:-2GiB}

services:
  nats-0:
    <<: *nats
    environment: {<<: *nats-environment, SERVER_NAME: nats-0}
    volumes: ["../kubernetes/nats.conf:/etc/nats/nats.conf:ro", "nats-0:/data"]
  nats-1:
    <<: *nats
    environment: {<<: *nats-environment, SERVER_NAME: nats-1}
    volumes: ["../kubernetes/nats.conf:/etc/nats/nats.conf:ro", "nats-1:/data"]
  nats-2:
    <<: *nats
    environment: {<<: *nats-environment, SERVER_NAME: nats-2}
    volumes: ["../kubernetes/nats.conf:/etc/nats/nats.conf:ro", "nats-2:/data"]

  citecast-0:
    <<: *replica
    environment: {<<: *replica-environment, CITECAST_PEER: "citecast-1:50051"}
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]
    volumes: ["citecast-0:/data"]
  citecast-1:
    <<: *replica
    environment: {<<: *replica-environment, CITECAST_PEER: "citecast-2:50051"}
    ports: ["127.0.0.1:50052:50051", "127.0.0.1:8081:8080"]
    volumes: ["citecast-1:/data"]
  citecast-2:
    <<: *replica
    environment: {<<: *replica-environment, CITECAST_PEER: "citecast-0:50051"}
    ports: ["127.0.0.1:50053:50051", "127.0.0.1:8082:8080"]
    volumes: ["citecast-2:/data"]

  prometheus:
    extends: {file: common.yaml, service: prometheus}
    volumes: ["./cluster-targets.yml:/etc/prometheus/targets.yml:ro"]
  grafana:
    extends: {file: common.yaml, service: grafana}

networks:
  log:
    internal: true

volumes:
  nats-0:
  nats-1:
  nats-2:
  citecast-0:
  citecast-1:
  citecast-2:
  prometheus:
  grafana:
