apiVersion: batch/v1
kind: Job
metadata:
  name: init
spec:
  backoffLimit: 6
  # A Job cannot be changed, so it must be gone before other settings are applied.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: {app.kubernetes.io/name: custsync, app.kubernetes.io/component: init}
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: init
          image: custsync-cli
          args: [init, --apply]
          envFrom:
            - secretRef: {name: custsync}
          # An account that may create and alter tables. The services never see it.
          env:
            - name: SPRING_DATASOURCE_USERNAME
              valueFrom:
                secretKeyRef: {name: custsync-init, key: username}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom:
                secretKeyRef: {name: custsync-init, key: password}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
          volumeMounts:
            - {name: settings, mountPath: /config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      volumes:
        - name: settings
          configMap: {name: custsync}
        - name: tmp
          emptyDir: {}
