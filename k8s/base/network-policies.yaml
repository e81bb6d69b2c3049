# Outgoing traffic is left open, since only you know where your database, Kafka and API are.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nothing-comes-in
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: admin-api
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: producer}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {custsync.dev/admin-client: "true"}
        - namespaceSelector:
            matchLabels: {custsync.dev/admin-client: "true"}
      ports:
        - port: http
