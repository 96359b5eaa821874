apiVersion: v1
kind: Service
metadata:
  name: terraind
spec:
  ports:
    - {name: http, port: 80, targetPort: http}
