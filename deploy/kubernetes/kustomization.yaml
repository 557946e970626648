# fewest on Kubernetes 1.30 or later.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fewest
resources: [namespace.yaml, deployment.yaml, service.yaml, autoscaler.yaml, disruption-budget.yaml]
images:
  - name: fewest
    # The repository that you pushed the image to.
    newName: fewest
    newTag: 1.1.0
