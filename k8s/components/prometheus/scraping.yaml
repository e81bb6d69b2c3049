apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: custsync
spec:
  jobLabel: app.kubernetes.io/name
  podTargetLabels: [app.kubernetes.io/component]
  selector:
    matchLabels: {app.kubernetes.io/name: custsync}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [producer, enrichment, writer]}
  podMetricsEndpoints:
    - {port: http, path: /actuator/prometheus, interval: 30s}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: scraping
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: custsync}
  policyTypes: [Ingress]
  ingress:
    - from:
        # The namespace where Prometheus runs.
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - port: http
