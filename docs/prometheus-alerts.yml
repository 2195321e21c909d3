# Alert rules for jdbcstat's /metrics. The thresholds are a start: fit them to your application.
groups:
  - name: jdbcstat
    rules:
      - alert: JdbcStatementFailing
        expr: |
          sum by (job, db, queryid) (rate(jdbcstat_statement_errors_total[5m]))
            / sum by (job, db, queryid) (rate(db_client_operation_duration_seconds_count[5m])) > 0.05
          and sum by (job, db, queryid) (increase(jdbcstat_statement_errors_total[5m])) > 10
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls of statement {{ $labels.queryid }} fail"

      - alert: JdbcStatementSlower
        expr: |
          sum by (job, db, queryid) (rate(db_client_operation_duration_seconds_sum{queryid!="other"}[10m]))
            / sum by (job, db, queryid) (rate(db_client_operation_duration_seconds_count[10m]))
          > 3 * sum by (job, db, queryid) (rate(db_client_operation_duration_seconds_sum[1h] offset 30m))
            / sum by (job, db, queryid) (rate(db_client_operation_duration_seconds_count[1h] offset 30m))
          and sum by (job, db, queryid) (rate(db_client_operation_duration_seconds_sum[10m])) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Statement {{ $labels.queryid }} takes {{ $value | humanizeDuration }}, over three times its earlier mean"

      - alert: JdbcEndpointChattier
        expr: |
          sum by (job, endpoint_name) (rate(jdbcstat_endpoint_statements_total[10m]))
            / sum by (job, endpoint_name) (rate(jdbcstat_endpoint_request_duration_seconds_count[10m]))
          > 5 + 2 * sum by (job, endpoint_name) (rate(jdbcstat_endpoint_statements_total[1h] offset 30m))
            / sum by (job, endpoint_name) (rate(jdbcstat_endpoint_request_duration_seconds_count[1h] offset 30m))
          and sum by (job, endpoint_name) (increase(jdbcstat_endpoint_request_duration_seconds_count[10m])) > 20
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "A request of {{ $labels.endpoint_name }} sends {{ $value | humanize }} statements, over twice as many as earlier"

      - alert: JdbcPoolTimeouts
        expr: |
          sum by (job, instance, db_client_connection_pool_name) (increase(db_client_connection_timeouts_total[5m])) > 0
        labels:
          severity: critical
        annotations:
          summary: "Borrows from {{ $labels.db_client_connection_pool_name }} time out on {{ $labels.instance }}"
          description: "The section Last timeout of http://{{ $labels.instance }}/ shows who held the connections."

      - alert: JdbcStatementBlocked
        expr: jdbcstat_incident_seconds{kind="blocked"} > 10
        labels:
          severity: critical
        annotations:
          summary: "Statements were blocked, or far slower than usual, on {{ $labels.instance }} for {{ $value | humanizeDuration }}"
          description: "jdbcstat incidents http://{{ $labels.instance }} shows who waited, and who likely held the lock."

      - alert: JdbcPoolExhausted
        expr: jdbcstat_incident_seconds{kind="pool_exhausted"} > 10
        labels:
          severity: critical
        annotations:
          summary: "A pool had no connection to give on {{ $labels.instance }} for {{ $value | humanizeDuration }}"
          description: "jdbcstat incidents http://{{ $labels.instance }} shows who waited, and who held the connections."

      - alert: JdbcIdleInTransaction
        expr: jdbcstat_incident_seconds{kind="idle_in_transaction"} > 60
        labels:
          severity: warning
        annotations:
          summary: "Transactions stood idle on {{ $labels.instance }} for {{ $value | humanizeDuration }}"
          description: "jdbcstat incidents http://{{ $labels.instance }} shows its endpoint, its line and its writes."

      - alert: JdbcstatIncomplete
        expr: |
          rate(jdbcstat_dropped_calls_total[10m]) > 0.01 * rate(jdbcstat_calls_total[10m])
          or rate(jdbcstat_agent_errors_total[10m]) > 0
        for: 15m
        labels:
          severity: info
        annotations:
          summary: "jdbcstat on {{ $labels.instance }} drops executions or has faults, so its figures may be low"
