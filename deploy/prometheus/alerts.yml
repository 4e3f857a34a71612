# Give each library a job of its own, with a name that starts with "citecast".
groups:
  - name: citecast
    rules:
      - alert: CitecastDown
        expr: up{job=~"citecast.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer Prometheus.

      - alert: CitecastMissing
        expr: absent(up{job=~"citecast.*"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Prometheus knows of no server.

      - alert: CitecastNotReady
        expr: citecast_ready == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The server is still replaying or catching up.

      - alert: CitecastReadOnly
        expr: citecast_read_only == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Writes fail. `citecast status` says why.

      # Compared with the past, since replicas are scraped at different moments.
      - alert: CitecastReplicaBehind
        expr: >-
          citecast_sequence < on (job) group_left max by (job) (citecast_sequence offset 2m)
          and citecast_ready == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The replica answers from a library over two minutes out of date.

      - alert: CitecastMemoryNearBudget
        expr: citecast_memory_bytes / citecast_memory_budget_bytes > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 90% of the memory budget is used. Past it, writes are refused.

      - alert: CitecastUpdatesFailing
        expr: increase(citecast_updates_total{result="failed"}[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: An update of the model failed in the last hour.

      - alert: CitecastSnapshotsFailing
        expr: increase(citecast_snapshots_total{result="failed"}[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: A snapshot failed in the last hour. Check the disk.

      - alert: CitecastCallsFailing
        expr: >-
          sum by (job, instance)
          (rate(citecast_calls_total{code=~"INTERNAL|DATA_LOSS|UNKNOWN|RESOURCE_EXHAUSTED"}[5m]))
          / sum by (job, instance) (rate(citecast_calls_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of calls meet a fault or a limit of the server.

      - alert: CitecastLogSlow
        expr: histogram_quantile(0.9, rate(citecast_log_sync_seconds_bucket[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a tenth of log commits take more than a second.

      - alert: CitecastModelBelowBaseline
        expr: citecast_held_out_log_likelihood < citecast_baseline_log_likelihood
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: The model predicts new citations worse than its baseline.
