# For the Prometheus operator. The alert rules: sh k8s/components/prometheus/rules.sh | kubectl apply -f -
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scraping.yaml
