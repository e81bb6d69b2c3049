# Buys every customer's answer again, each night. Add --where or --limit to the arguments to buy fewer.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: refresh
spec:
  schedule: "0 2 * * *"
  timeZone: Etc/UTC
  startingDeadlineSeconds: 3600
  # With --wait, a refresh that takes more than a day skips the next one.
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # The run goes on in the producer whatever happens to this pod, and a second try would pay for a second run.
      backoffLimit: 0
      template:
        metadata:
          labels:
            app.kubernetes.io/name: custsync
            app.kubernetes.io/component: refresh
            custsync.dev/admin-client: "true"
        spec:
          restartPolicy: Never
          enableServiceLinks: false
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: refresh
              image: custsync-cli
              args: [backfill, --refresh, --wait, --url, "http://producer:8080"]
              env:
                - name: CUSTSYNC_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: {name: custsync, key: CUSTSYNC_ADMIN_TOKEN}
              resources:
                requests: {cpu: 50m, memory: 128Mi}
                limits: {memory: 768Mi}
              securityContext:
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
