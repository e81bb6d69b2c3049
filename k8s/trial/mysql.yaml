apiVersion: apps/v1
kind: Deployment
metadata:
  name: mysql
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: mysql}
  template:
    metadata:
      labels: {app.kubernetes.io/name: mysql}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: mysql
          # It writes a row-format binlog unless told not to.
          image: mysql:8.4
          env:
            - name: MYSQL_ROOT_PASSWORD
              valueFrom:
                secretKeyRef: {name: custsync-init, key: password}
            # With no MYSQL_DATABASE, the image grants this user nothing.
            - {name: MYSQL_USER, value: sync}
            - name: MYSQL_PASSWORD
              valueFrom:
                secretKeyRef: {name: custsync, key: DB_PASSWORD}
          readinessProbe:
            tcpSocket: {port: 3306}
            periodSeconds: 3
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/mysql}
      volumes:
        - name: data
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: mysql
spec:
  selector: {app.kubernetes.io/name: mysql}
  ports:
    - port: 3306
