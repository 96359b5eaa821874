apiVersion: apps/v1
kind: Deployment
metadata:
  name: terraind
spec:
  # There may be no spare GPU for an extra pod.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: terraind
          # A pod whose driver is missing then fails, instead of quietly drawing in software.
          env:
            - {name: TERRAIND_DEVICE, value: gpu}
          resources:
            limits: {nvidia.com/gpu: 1}
