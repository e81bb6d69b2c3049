apiVersion: apps/v1
kind: Deployment
metadata:
  name: writer
spec:
  # At most custsync.parallelism.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: writer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: writer}
    spec:
      containers:
        - name: service
          image: custsync-writer
          resources:
            requests: {cpu: 250m, memory: 640Mi}
            limits: {memory: 768Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: writer
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: writer}
