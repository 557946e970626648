# A sharded run of `fewest solve`, on Kubernetes 1.30 or later.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fewest-job
resources: [namespace.yaml, job.yaml]
images:
  - name: fewest
    # The repository that you pushed the image to.
    newName: fewest
    newTag: 1.1.0
