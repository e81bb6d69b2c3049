apiVersion: apps/v1
kind: Deployment
metadata:
  name: enrichment
spec:
  # At most custsync.parallelism. The replicas share the API's limits.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: enrichment}
  template:
    metadata:
      labels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: enrichment}
    spec:
      containers:
        - name: service
          image: custsync-enrichment
          resources:
            requests: {cpu: 400m, memory: 448Mi}
            limits: {memory: 768Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: enrichment
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: enrichment}
