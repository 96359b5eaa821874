# kubectl apply -k deploy/kubernetes/base
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [deployment.yaml, service.yaml, scaling.yaml]

labels:
  - pairs: {app.kubernetes.io/name: terraind}
    includeSelectors: true

# Set newName and newTag to where you pushed the image.
images:
  - {name: terraind, newName: terraind, newTag: latest}

# The map's name has a hash of these in it, so a change rolls the pods.
configMapGenerator:
  - name: terraind
    literals:
      - TERRAIND_CACHE_DIR=/var/cache/terraind
      - TERRAIND_CACHE_DISK=1G
      - TERRAIND_CACHE_MEMORY=256M
      - TERRAIND_WORK_MEMORY=512M
