# More replicas add processors, not calls: they share the limits in the settings.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: enrichment
spec:
  scaleTargetRef: {name: enrichment}
  # New customers must not wait for a pod to start.
  minReplicaCount: 1
  # custsync.parallelism: a replica without a partition has nothing to do.
  maxReplicaCount: 6
  triggers:
    - type: kafka
      # For SASL or TLS, add an authenticationRef.
      metadata:
        bootstrapServers: kafka.example.com:9092
        consumerGroup: custsync.enrichment
        topic: custsync.requests.backfill
        # Requests, of one call each, per replica.
        lagThreshold: "400"
        offsetResetPolicy: earliest
        allowIdleConsumers: "false"
