# kubectl apply -k k8s
# Edit custsync.yml and the images first, and create the Secret: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: custsync

resources:
  - base

components:
  # - components/init
  # - components/keda
  # - components/prometheus
  # - components/refresh

# The ConfigMap's name holds a hash of the file, so a change of settings replaces the pods.
configMapGenerator:
  - name: custsync
    files: [custsync.yml]

# Set each newName to where you pushed the image.
images:
  - {name: custsync-producer, newName: localhost/custsync-producer, newTag: 0.1.0}
  - {name: custsync-enrichment, newName: localhost/custsync-enrichment, newTag: 0.1.0}
  - {name: custsync-writer, newName: localhost/custsync-writer, newTag: 0.1.0}
  - {name: custsync-cli, newName: localhost/custsync-cli, newTag: 0.1.0}
