apiVersion: apps/v1
kind: Deployment
metadata:
  name: producer
spec:
  # One leads and the other stands by. Both serve the admin API.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: producer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: producer}
    spec:
      containers:
        - name: service
          image: custsync-producer
          resources:
            requests: {cpu: 200m, memory: 320Mi}
            limits: {memory: 768Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: producer
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: producer}
---
apiVersion: v1
kind: Service
metadata:
  name: producer
spec:
  selector: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: producer}
  ports:
    - {name: http, port: 8080, targetPort: http}
