# Each alert fires for the instance `bad` alone, and not too soon. A check without exp_alerts expects none.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: down, unlike a restart or another job
    interval: 1m
    input_series:
      - series: 'up{job="citecast", instance="bad"}'
        values: 0x9
      - series: 'up{job="citecast", instance="good"}'
        values: 1 1 1 1 0 1
      - series: 'up{job="node", instance="other"}'
        values: 0x9
    alert_rule_test:
      - {eval_time: 1m, alertname: CitecastDown}
      - eval_time: 4m
        alertname: CitecastDown
        exp_alerts:
          - exp_labels: {severity: critical, job: citecast, instance: bad}
            exp_annotations:
              summary: The server does not answer Prometheus.

  - name: the last target disappears
    interval: 1m
    input_series:
      - series: 'up{job="citecast", instance="good"}'
        values: 1x9 stale
    alert_rule_test:
      - {eval_time: 12m, alertname: CitecastMissing}
      - eval_time: 16m
        alertname: CitecastMissing
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Prometheus knows of no server.

  - name: a long replay
    interval: 1m
    input_series:
      - series: 'citecast_ready{job="citecast", instance="bad"}'
        values: 0x20
      - series: 'citecast_ready{job="citecast", instance="good"}'
        values: 0x9 1x10
    alert_rule_test:
      - {eval_time: 14m, alertname: CitecastNotReady}
      - eval_time: 16m
        alertname: CitecastNotReady
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad}
            exp_annotations:
              summary: The server is still replaying or catching up.

  - name: read-only, unlike a short election
    interval: 1m
    input_series:
      - series: 'citecast_read_only{job="citecast", instance="bad"}'
        values: 1x5
      - series: 'citecast_read_only{job="citecast", instance="good"}'
        values: 0 0 0 1 0
    alert_rule_test:
      - {eval_time: 1m, alertname: CitecastReadOnly}
      - eval_time: 3m
        alertname: CitecastReadOnly
        exp_alerts:
          - exp_labels: {severity: critical, job: citecast, instance: bad}
            exp_annotations:
              summary: Writes fail. `citecast status` says why.

  - name: stuck, unlike scraped earlier, catching up or another library
    interval: 1m
    input_series:
      - series: 'citecast_sequence{job="citecast", instance="ahead"}'
        values: 150+100x20
      - series: 'citecast_sequence{job="citecast", instance="good"}'
        values: 100+100x20
      - series: 'citecast_sequence{job="citecast", instance="bad"}'
        values: 100x20
      - series: 'citecast_sequence{job="citecast", instance="new"}'
        values: 0x20
      - series: 'citecast_sequence{job="citecast-other", instance="small"}'
        values: 5x20
      - series: 'citecast_ready{job="citecast", instance="ahead"}'
        values: 1x20
      - series: 'citecast_ready{job="citecast", instance="good"}'
        values: 1x20
      - series: 'citecast_ready{job="citecast", instance="bad"}'
        values: 1x20
      - series: 'citecast_ready{job="citecast", instance="new"}'
        values: 0x20
      - series: 'citecast_ready{job="citecast-other", instance="small"}'
        values: 1x20
    alert_rule_test:
      - {eval_time: 5m, alertname: CitecastReplicaBehind}
      - eval_time: 10m
        alertname: CitecastReplicaBehind
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad}
            exp_annotations:
              summary: The replica answers from a library over two minutes out of date.

  - name: memory
    interval: 1m
    input_series:
      - series: 'citecast_memory_bytes{job="citecast", instance="bad"}'
        values: 91x15
      - series: 'citecast_memory_bytes{job="citecast", instance="good"}'
        values: 89x15
      - series: 'citecast_memory_budget_bytes{job="citecast", instance="bad"}'
        values: 100x15
      - series: 'citecast_memory_budget_bytes{job="citecast", instance="good"}'
        values: 100x15
    alert_rule_test:
      - {eval_time: 9m, alertname: CitecastMemoryNearBudget}
      - eval_time: 11m
        alertname: CitecastMemoryNearBudget
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad}
            exp_annotations:
              summary: Over 90% of the memory budget is used. Past it, writes are refused.

  - name: one failed update
    interval: 1m
    input_series:
      - series: 'citecast_updates_total{job="citecast", instance="bad", result="failed"}'
        values: 0x4 1x70
      - series: 'citecast_updates_total{job="citecast", instance="good", result="ok"}'
        values: 0+1x75
    alert_rule_test:
      - {eval_time: 4m, alertname: CitecastUpdatesFailing}
      - eval_time: 6m
        alertname: CitecastUpdatesFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad, result: failed}
            exp_annotations:
              summary: An update of the model failed in the last hour.
      - {eval_time: 70m, alertname: CitecastUpdatesFailing}

  - name: one failed snapshot
    interval: 1m
    input_series:
      - series: 'citecast_snapshots_total{job="citecast", instance="bad", result="failed"}'
        values: 0x4 1x70
      - series: 'citecast_snapshots_total{job="citecast", instance="good", result="ok"}'
        values: 0+1x75
    alert_rule_test:
      - {eval_time: 4m, alertname: CitecastSnapshotsFailing}
      - eval_time: 6m
        alertname: CitecastSnapshotsFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad, result: failed}
            exp_annotations:
              summary: A snapshot failed in the last hour. Check the disk.
      - {eval_time: 70m, alertname: CitecastSnapshotsFailing}

  - name: the server's errors, unlike the client's
    interval: 1m
    input_series:
      - series: 'citecast_calls_total{job="citecast", instance="bad", code="OK"}'
        values: 0+90x20
      - series: 'citecast_calls_total{job="citecast", instance="bad", code="INTERNAL"}'
        values: 0+10x20
      - series: 'citecast_calls_total{job="citecast", instance="good", code="INVALID_ARGUMENT"}'
        values: 0+90x20
      - series: 'citecast_calls_total{job="citecast", instance="good", code="INTERNAL"}'
        values: 0+1x20
    alert_rule_test:
      - {eval_time: 9m, alertname: CitecastCallsFailing}
      - eval_time: 15m
        alertname: CitecastCallsFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad}
            exp_annotations:
              summary: Over 5% of calls meet a fault or a limit of the server.

  - name: slow commits
    interval: 1m
    input_series:
      - series: 'citecast_log_sync_seconds_bucket{job="citecast", instance="bad", le="1"}'
        values: 0+50x20
      - series: 'citecast_log_sync_seconds_bucket{job="citecast", instance="bad", le="3"}'
        values: 0+100x20
      - series: 'citecast_log_sync_seconds_bucket{job="citecast", instance="bad", le="+Inf"}'
        values: 0+100x20
      - series: 'citecast_log_sync_seconds_bucket{job="citecast", instance="good", le="1"}'
        values: 0+99x20
      - series: 'citecast_log_sync_seconds_bucket{job="citecast", instance="good", le="3"}'
        values: 0+100x20
      - series: 'citecast_log_sync_seconds_bucket{job="citecast", instance="good", le="+Inf"}'
        values: 0+100x20
    alert_rule_test:
      - {eval_time: 9m, alertname: CitecastLogSlow}
      - eval_time: 15m
        alertname: CitecastLogSlow
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad}
            exp_annotations:
              summary: Over a tenth of log commits take more than a second.

  - name: worse than the baseline, unlike not yet scored
    interval: 1m
    input_series:
      - series: 'citecast_held_out_log_likelihood{job="citecast", instance="bad"}'
        values: -9+0x370
      - series: 'citecast_held_out_log_likelihood{job="citecast", instance="good"}'
        values: -6+0x370
      - series: 'citecast_held_out_log_likelihood{job="citecast", instance="new"}'
        values: NaN+0x370
      - series: 'citecast_baseline_log_likelihood{job="citecast", instance="bad"}'
        values: -8+0x370
      - series: 'citecast_baseline_log_likelihood{job="citecast", instance="good"}'
        values: -8+0x370
      - series: 'citecast_baseline_log_likelihood{job="citecast", instance="new"}'
        values: NaN+0x370
    alert_rule_test:
      - {eval_time: 5h, alertname: CitecastModelBelowBaseline}
      - eval_time: 6h5m
        alertname: CitecastModelBelowBaseline
        exp_alerts:
          - exp_labels: {severity: warning, job: citecast, instance: bad}
            exp_annotations:
              summary: The model predicts new citations worse than its baseline.
