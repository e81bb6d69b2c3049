# The topics as the services would create them. The broker's default decides the replication factor.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: custsync.requests.live
spec:
  partitions: 6
  config:
    retention.ms: "259200000"
    segment.ms: "86400000"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: custsync.requests.backfill
spec:
  partitions: 6
  config:
    retention.ms: "259200000"
    segment.ms: "86400000"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: custsync.details
spec:
  partitions: 6
  config:
    cleanup.policy: "compact"
    min.compaction.lag.ms: "604800000"
    max.compaction.lag.ms: "1209600000"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: custsync.misses
spec:
  partitions: 6
  config:
    retention.ms: "604800000"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: custsync.dead-letters
spec:
  partitions: 1
  config:
    retention.ms: "2592000000"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: custsync.control
spec:
  partitions: 1
  config:
    cleanup.policy: "compact"
    segment.ms: "600000"
