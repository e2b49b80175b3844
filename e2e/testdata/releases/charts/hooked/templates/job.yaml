apiVersion: batch/v1
kind: Job
metadata:
  name: hooked
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: registry.example.com/main:1}]
