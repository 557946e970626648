# Searching is bound by the CPU, so the replicas follow its use.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: fewest
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: fewest}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
