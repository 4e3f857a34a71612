# One server, with Prometheus and Grafana. See docs/deployment.md.
name: citecast

services:
  citecast:
    extends: {file: common.yaml, service: citecast}
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]
    volumes: ["citecast:/data"]

  prometheus:
    extends: {file: common.yaml, service: prometheus}
    volumes: ["./single-targets.yml:/etc/prometheus/targets.yml:ro"]

  grafana:
    extends: {file: common.yaml, service: grafana}

volumes:
  citecast:
  prometheus:
  grafana:
