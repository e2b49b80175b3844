{{- if .Values.volume }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: behind
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
{{- else }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: behind
{{- end }}
