apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - network-policies.yaml
  - producer.yaml
  - enrichment.yaml
  - writer.yaml

patches:
  - path: every-service.yaml
    target: {kind: Deployment}
