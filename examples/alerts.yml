# Prometheus rules for askwire. Every server reports the same gauges, hence max().
groups:
  - name: askwire
    rules:
      - alert: AskwireQuestionWaitingLong
        expr: max(askwire_oldest_pending_seconds) > 3 * 86400
        annotations:
          summary: An agent has waited for three days. See `askwire list --status pending`.
      - alert: AskwireDeliveriesFailing
        expr: sum by (channel) (increase(askwire_deliveries_total{kind="send", result!="sent"}[15m])) > 10
        annotations:
          summary: Sends through {{ $labels.channel }} are failing. Run `askwire doctor`.
      - alert: AskwireNoWorker
        expr: min_over_time(askwire_outbox_tasks[5m]) > 100
        annotations:
          summary: Tasks are not leaving the outbox. Check that a server with the worker role runs.
      - alert: AskwireQueueLagging
        expr: max by (kind, queue) (askwire_queue_lag_seconds) > 300
        for: 5m
        annotations:
          summary: Jobs are waiting in the {{ $labels.kind }} queue {{ $labels.queue }}.
      - alert: AskwireResumesFailed
        expr: max(askwire_failed_resumes) > 0
        annotations:
          summary: An outcome did not reach its agent. See GET /api/resumes/failed.
      - alert: AskwireRedisNearlyFull
        expr: max(askwire_redis_memory_bytes) / (max(askwire_redis_memory_limit_bytes) > 0) > 0.8
        annotations:
          summary: Redis is over 80% full. Raise maxmemory, or run `askwire purge`.
