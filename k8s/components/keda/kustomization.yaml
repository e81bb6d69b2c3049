apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaled-object.yaml

# Otherwise each apply would undo KEDA's choice.
patches:
  - target: {kind: Deployment, name: enrichment}
    patch: |
      - {op: remove, path: /spec/replicas}
