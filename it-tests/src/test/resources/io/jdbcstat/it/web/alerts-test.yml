# For "promtool test rules": the job "sick" sets off every alert, and the job "well" none.
rule_files: [prometheus-alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'db_client_operation_duration_seconds_count{job="sick",queryid="a"}', values: 0+600x120}
      - {series: 'db_client_operation_duration_seconds_sum{job="sick",queryid="a"}', values: 0+6x95 630+60x24}
      - {series: 'jdbcstat_statement_errors_total{job="sick",queryid="a"}', values: 0+60x120}
      - {series: 'jdbcstat_endpoint_request_duration_seconds_count{job="sick",endpoint="GET /"}', values: 0+60x120}
      - {series: 'jdbcstat_endpoint_statements_total{job="sick",endpoint="GET /"}', values: 0+180x95 18900+1800x24}
      - {series: 'db_client_connection_timeouts_total{job="sick"}', values: 0x118 1 1}
      - {series: 'jdbcstat_incident_seconds{job="sick",kind="idle_in_transaction"}', values: 0+60x120}
      # One scrape of a stall of 30 s is enough.
      - {series: 'jdbcstat_incident_seconds{job="sick",kind="blocked"}', values: 0x119 30}
      - {series: 'jdbcstat_incident_seconds{job="sick",kind="pool_exhausted"}', values: 0x119 30}
      - {series: 'jdbcstat_calls_total{job="sick"}', values: 0+600x120}
      - {series: 'jdbcstat_dropped_calls_total{job="sick"}', values: 0+60x120}
      - {series: 'db_client_operation_duration_seconds_count{job="well",queryid="a"}', values: 0+600x120}
      - {series: 'db_client_operation_duration_seconds_sum{job="well",queryid="a"}', values: 0+60x120}
      - {series: 'jdbcstat_statement_errors_total{job="well",queryid="a"}', values: 0+6x120}
      # Ten times the traffic is not chattier code.
      - {series: 'jdbcstat_endpoint_request_duration_seconds_count{job="well",endpoint="GET /"}', values: 0+60x95 6300+600x24}
      - {series: 'jdbcstat_endpoint_statements_total{job="well",endpoint="GET /"}', values: 0+180x95 18900+1800x24}
      - {series: 'db_client_connection_timeouts_total{job="well"}', values: 3x120}
      - {series: 'jdbcstat_incident_seconds{job="well",kind="idle_in_transaction"}', values: 30x120}
      - {series: 'jdbcstat_incident_seconds{job="well",kind="blocked"}', values: 3x120}
      - {series: 'jdbcstat_incident_seconds{job="well",kind="pool_exhausted"}', values: 30x118 0 0}
      - {series: 'jdbcstat_calls_total{job="well"}', values: 0+600x120}
      - {series: 'jdbcstat_dropped_calls_total{job="well"}', values: 0+1x120}
      - {series: 'jdbcstat_agent_errors_total{job="well"}', values: 2x120}
    promql_expr_test:
      - expr: count by (job, alertname) (ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples:
          - {labels: '{job="sick",alertname="JdbcStatementFailing"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcStatementSlower"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcEndpointChattier"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcPoolTimeouts"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcStatementBlocked"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcPoolExhausted"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcIdleInTransaction"}', value: 1}
          - {labels: '{job="sick",alertname="JdbcstatIncomplete"}', value: 1}
