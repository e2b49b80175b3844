apiVersion: v1
kind: ConfigMap
metadata:
  name: retired
  namespace: default
data:
  colour: grey
