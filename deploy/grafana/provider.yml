apiVersion: 1
providers:
  - name: citecast
    type: file
    options:
      path: /etc/grafana/dashboards
