# kubectl apply -k k8s/trial
# The services with a Kafka, a MySQL and a simulated API of their own. Its data lasts as long as the pods.
# Create its two Secrets as docs/deploying.md shows. docker-compose.yml uses the same settings and grants.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: custsync-trial

resources:
  - ../base
  - api.yaml
  - kafka.yaml
  - mysql.yaml
  - network-policy.yaml

components:
  - ../components/init

patches:
  - path: setup.yaml

configMapGenerator:
  - name: custsync
    files: [custsync.yml, grants.sql]
  - name: kafka
    envs: [kafka.env]

images:
  - {name: custsync-producer, newName: localhost/custsync-producer, newTag: 0.1.0}
  - {name: custsync-enrichment, newName: localhost/custsync-enrichment, newTag: 0.1.0}
  - {name: custsync-writer, newName: localhost/custsync-writer, newTag: 0.1.0}
  - {name: custsync-cli, newName: localhost/custsync-cli, newTag: 0.1.0}
