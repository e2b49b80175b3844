apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: default
stringData:
  password: committed-s3cret
