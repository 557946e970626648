# A namespace that admits only pods of the strictest security level.
apiVersion: v1
kind: Namespace
metadata:
  name: fewest-job
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
