apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: api}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: api
          image: custsync-cli
          command: [java, -Xmx128m, -cp, /app/cli.jar, dev.custsync.sandbox.api.SimulatedApi]
          args: ["8080", 0.0.0.0, "100"]
          readinessProbe:
            httpGet: {path: /control/behaviour, port: 8080}
            periodSeconds: 3
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 384Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: {app.kubernetes.io/name: api}
  ports:
    - port: 8080
