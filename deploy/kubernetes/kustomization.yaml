# Three NATS servers and three replicas. They need the Secret `citecast`: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: citecast
resources:
  - nats.yaml
  - citecast.yaml
configMapGenerator:
  - name: nats
    files: [nats.conf]
images:
  # Set newName to where you pushed the image, and newTag to its tag.
  - name: citecast
    newName: citecast
    newTag: local
