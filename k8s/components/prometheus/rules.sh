#!/bin/sh
# Prints monitoring/alerts.yml as a PrometheusRule.
set -eu
cat <<'END'
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: custsync
  namespace: custsync
spec:
END
sed '/^---/d; s/^/  /' "$(dirname "$0")/../../../monitoring/alerts.yml"
