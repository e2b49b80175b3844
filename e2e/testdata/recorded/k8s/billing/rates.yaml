apiVersion: v1
kind: ConfigMap
metadata:
  name: rates
  namespace: default
immutable: true
data:
  tax: low
