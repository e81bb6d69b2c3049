# Prometheus alert rules for custsync. docs/monitoring.md explains them.
# Scrape all services of one installation under one job, with "custsync" in its name.
# Every producer replica reports the installation's figures, so those take max; the other services' figures add up.
groups:
  - name: custsync
    rules:
      - alert: CustsyncReplicaDown
        expr: up{job=~".*custsync.*"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes"
          description: Read its log. A service that exits with code 2 has named the setting or table to put right.

      # Without a producer, most of the rules below have no figures to judge.
      - alert: CustsyncNoProducer
        expr: count by (job) (up{job=~".*custsync.*"}) unless count by (job) (custsync_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No producer of {{ $labels.job }} reports metrics
          description: No row is requested while no producer runs. Start one; it catches up by itself.

      - alert: CustsyncCannotReach
        expr: max by (job, system) (custsync_reachable) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} cannot reach {{ $labels.system }}"
          description: Work waits and resumes by itself. 'custsync status' gives the error.

      - alert: CustsyncNoLeader
        expr: >-
          max by (job) (custsync_leader) == 0
          and on (job) max by (job) (custsync_reachable{system="database"}) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No producer of {{ $labels.job }} leads
          description: No row is requested. The producers' logs say why none takes the lead.

      - alert: CustsyncStageMissing
        expr: >-
          max by (job, service) (custsync_replicas) == 0
          and on (job) max by (job) (custsync_reachable{system="kafka"}) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} has no {{ $labels.service }} replica"
          description: Its work waits in Kafka. Start one, and check that it uses the same cluster and custsync.name.

      - alert: CustsyncApiFailing
        expr: max by (job) (custsync_api_waiting) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Calls of {{ $labels.job }} have stopped or slowed to a probe
          description: No row is blamed. 'custsync status' says what the API answers.

      - alert: CustsyncWriterStalled
        expr: >-
          max by (job) (custsync_lag{stage="writer"}) > 0
          and on (job) sum by (job) (rate(custsync_writer_outcomes_total[5m])) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The writer of {{ $labels.job }} has outcomes to write and writes none
          description: The answers are safe in Kafka. 'custsync status' gives the database's error.

      - alert: CustsyncWaiting
        expr: max by (job) (custsync_waiting) == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A fault or a quota has held up {{ $labels.job }} for 30 minutes
          description: The reason is in 'custsync status' and on the dashboard.

      - alert: CustsyncNewCustomersWaiting
        expr: >-
          max by (job) (custsync_lag{stage="live"}) > 100
          and on (job) max by (job) (custsync_paused) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} requests for new customers wait in {{ $labels.job }}"
          description: Rows have arrived faster than the API answers. Check the limits in 'custsync status'.

      - alert: CustsyncManyFailures
        expr: >-
          sum by (job) (increase(custsync_writer_outcomes_total{result=~"failed|unfit"}[15m])) > 10
          and on (job)
          sum by (job) (increase(custsync_writer_outcomes_total{result=~"failed|unfit"}[15m]))
          > 0.05 * sum by (job) (increase(custsync_writer_outcomes_total[15m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of the outcomes of {{ $labels.job }} are failures
          description: See 'custsync failures' for the reasons, put them right, then run 'custsync retry'.

      - alert: CustsyncAnswersHeld
        expr: max by (job) (custsync_answers_held) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} holds {{ $value }} answers that are paid for and not stored"
          description: See 'custsync status' for what is in the way. 'custsync retry' stores them without new calls.

      - alert: CustsyncDeadLetters
        expr: max by (job) (custsync_dead_letters - custsync_dead_letters offset 1h) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has met {{ $value }} unreadable messages in the last hour"
          description: Something else may be writing to its topics. The dashboard shows the messages.

      - alert: CustsyncLeftPaused
        expr: max by (job) (custsync_paused) == 1
        for: 4h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has been paused for 4 hours"
          description: New customers wait too. 'custsync resume' ends the pause.
