# Prometheus rules. They work under any job name, so long as every node and worker is scraped.
groups:
  - name: sobremesa
    rules:
      - alert: SobremesaProcessDown
        # A target is ours if it has lately given our metrics, or is in a job of our name.
        expr: up == 0 and on (job, instance) last_over_time(sobremesa_redis_up[1d]) or up{job="sobremesa"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      - alert: SobremesaRedisUnreachable
        expr: sobremesa_redis_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot read from Redis."

      - alert: SobremesaRedisNotWritable
        expr: sobremesa_redis_writable == 0 and sobremesa_redis_up == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write to Redis: it is full, a replica, short of a shard, or waiting for a replica. The log says which."

      - alert: SobremesaRedisMayEvict
        expr: max(sobremesa_redis_risk{risk="eviction"}) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis will delete players and games when it is full. Set maxmemory-policy to noeviction.

      - alert: SobremesaRedisHasNoCopy
        expr: max(sobremesa_redis_risk{risk="no_copy"}) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A Redis primary has neither an append-only file nor a replica, so a crash loses games and no process will start.

      - alert: SobremesaReplicaLost
        expr: min(sobremesa_redis_replicas) < max(max_over_time(sobremesa_redis_replicas[1d]))
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A Redis primary has lost a replica, and moves are acknowledged without it. Bring it back, and do not promote it until it has caught up.

      - alert: SobremesaRedisFillingUp
        expr: max(sobremesa_redis_memory_used_ratio) > 0.7 or max(predict_linear(sobremesa_redis_memory_used_ratio[6h], 3 * 86400)) > 0.85
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Redis is over 70% full, or is on course to refuse new players and tables within three days. Add memory, or set SOBREMESA_FINISHED_TABLE_DAYS.

      - alert: SobremesaRedisNearlyFull
        expr: max(sobremesa_redis_memory_used_ratio) >= 0.85
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Redis is over 85% full, so new players and tables are refused. Add memory, or erase whoever filled it.

      - alert: SobremesaCallsFailing
        expr: sum by (code) (rate(sobremesa_errors_total{code=~"UNAVAILABLE|INTERNAL"}[5m])) > 0.1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Clients get {{ $labels.code }}. See the logs, and whether Redis is full."

      - alert: SobremesaWorkOverdue
        expr: max(sobremesa_oldest_due_work_seconds) > 15
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Bots and clocks are late. Start more workers.

      - alert: SobremesaWorkParked
        expr: max(sobremesa_parked_work) > 0
        labels: {severity: warning}
        annotations:
          summary: Some work kept failing. Mend the cause, then run `sobremesa retry-parked`.

      - alert: SobremesaRulesMissing
        expr: sum(increase(sobremesa_missing_rules_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Some tables need rules that are not hosted. The log names them.

      - alert: SobremesaBotsFallingBack
        expr: sum(rate(sobremesa_bot_fallbacks_total[10m])) / sum(rate(sobremesa_bot_seconds_count[10m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The heuristic is making over 5% of the bots' moves in the search's place.

      - alert: SobremesaBotsCutShort
        expr: sum(rate(sobremesa_bot_searches_cut_short_total{company="people"}[10m])) / sum(rate(sobremesa_bot_searches_total{company="people"}[10m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 10% of the bots' searches against people lack time, so they play below their level. Start more workers.

      - alert: SobremesaWebhooksFailing
        expr: sum(rate(sobremesa_webhooks_total{outcome="failed"}[10m])) / sum(rate(sobremesa_webhooks_total[10m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Most attempts to deliver a webhook fail. Look at the receiver.

      - alert: SobremesaWebhooksStopped
        expr: sum(increase(sobremesa_webhooks_total{outcome="gone"}[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: The receiver answered 410, so no webhook is sent. Mend it, then run `sobremesa retry-parked`.

      - alert: SobremesaSlowRequests
        expr: histogram_quantile(0.99, sum by (le) (rate(sobremesa_request_seconds_bucket{route="/graphql"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of requests take half a second. Add nodes, or look at Redis.
