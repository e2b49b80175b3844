apiVersion: v1
kind: Secret
metadata:
  name: licence
  namespace: default
immutable: true
stringData:
  key: first-s3cret
