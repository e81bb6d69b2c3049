# Runs `custsync init --apply`. The services restart until it has made the tables ready.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - job.yaml
