# What the three Deployments have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-service
spec:
  template:
    spec:
      # Open calls get custsync.api.timeout and 15 s more to finish. Raise this with that setting.
      terminationGracePeriodSeconds: 75
      # Spring would read the links' variables as settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: custsync}
          matchLabelKeys: [app.kubernetes.io/component]
      containers:
        - name: service
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - secretRef: {name: custsync}
          volumeMounts:
            - {name: settings, mountPath: /config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 60
          # It fails for a stuck process, and not for an outage of the database, Kafka or the API.
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            timeoutSeconds: 5
      volumes:
        - name: settings
          configMap: {name: custsync}
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
