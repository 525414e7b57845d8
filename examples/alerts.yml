# Prometheus rules for askwire. Every server reports the same gauges, hence max().
groups:
  - name: askwire
    rules:
      # A scrape fails while Redis is down, and the other rules then have no data.
      # Both of these rules expect the scrape job to be named askwire.
      - alert: AskwireDown
        expr: up{job="askwire"} == 0
        for: 2m
        annotations:
          summary: The server at {{ $labels.instance }}, or its Redis, does not answer. Run `askwire doctor`.
      - alert: AskwireNotScraped
        expr: absent(up{job="askwire"})
        for: 5m
        annotations:
          summary: Prometheus has no target in a job named askwire.
      - alert: AskwireQuestionWaitingLong
        expr: max(askwire_oldest_pending_seconds) > 3 * 86400
        annotations:
          summary: An agent has waited for three days. See `askwire list --status pending`.
      - alert: AskwireDeliveriesFailing
        expr: sum by (channel) (increase(askwire_deliveries_total{kind="send", result!="sent"}[15m])) > 10
        annotations:
          summary: Sends through {{ $labels.channel }} are failing. Run `askwire doctor`.
      - alert: AskwireQuestionsStranded
        expr: max(askwire_stranded_questions) > 0
        for: 15m
        annotations:
          summary: Questions have reached nobody. Run `askwire doctor`, then `askwire resend` or `askwire reassign`.
      - alert: AskwireNoWorker
        expr: max(askwire_oldest_outbox_task_seconds) > 60
        for: 2m
        annotations:
          summary: Tasks are not leaving the outbox. Check that a server with the worker role runs.
      - alert: AskwireTimersOverdue
        expr: max(askwire_timer_overdue_seconds) > 60
        for: 2m
        annotations:
          summary: Timeouts and reminders are late. Check that a server with the worker role runs, and read its log.
      - alert: AskwireQueueLagging
        expr: max by (kind, queue) (askwire_queue_lag_seconds) > 300
        for: 5m
        annotations:
          summary: Jobs are waiting in the {{ $labels.kind }} queue {{ $labels.queue }}.
      - alert: AskwireResumesFailed
        expr: max(askwire_failed_resumes) > 0
        annotations:
          summary: An outcome did not reach its agent. See GET /api/resumes/failed.
      - alert: AskwireDatabaseDown
        expr: min(askwire_database_up) == 0
        for: 5m
        annotations:
          summary: The database does not answer, so history waits in Redis. Run `askwire doctor`.
      - alert: AskwireRedisNearlyFull
        expr: max(askwire_redis_memory_bytes) / (max(askwire_redis_memory_limit_bytes) > 0) > 0.8
        annotations:
          summary: Redis is over 80% full. Raise maxmemory, or run `askwire purge`.
