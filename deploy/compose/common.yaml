# What single.yaml and cluster.yaml extend. Not to be started itself.
services:
  citecast:
    image: citecast
    pull_policy: never
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      CITECAST_ADMIN_TOKEN: ${CITECAST_ADMIN_TOKEN:?set it in deploy/compose/.env}

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ../prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus

  grafana:
    image: grafana/grafana:12.3.1
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in deploy/compose/.env}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/citecast.json
    volumes:
      - ../grafana/datasource.yml:/etc/grafana/provisioning/datasources/citecast.yml:ro
      - ../grafana/provider.yml:/etc/grafana/provisioning/dashboards/citecast.yml:ro
      - ../grafana/dashboard.json:/etc/grafana/dashboards/citecast.json:ro
      - grafana:/var/lib/grafana
