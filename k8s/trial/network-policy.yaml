apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: trial-servers
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [api, kafka, mysql]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {}
