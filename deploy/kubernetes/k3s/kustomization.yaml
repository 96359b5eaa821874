# The gpu variant, where NVIDIA's runtime is not the default:  kubectl apply -k deploy/kubernetes/k3s
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../gpu]

patches:
  - target: {kind: Deployment, name: terraind}
    patch: |
      - {op: add, path: /spec/template/spec/runtimeClassName, value: nvidia}
