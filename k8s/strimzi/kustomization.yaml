# kubectl apply -k k8s/strimzi
# The topics belong in the Kafka cluster's namespace. Deleting a KafkaTopic deletes its messages.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kafka
labels:
  - pairs: {strimzi.io/cluster: my-cluster}
resources:
  - topics.yaml
