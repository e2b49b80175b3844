apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels: {app: {{ .Release.Name }} }
  template:
    metadata:
      labels: {app: {{ .Release.Name }} }
    spec:
      containers:
        - name: main
          image: registry.example.com/main:1
          {{- if .Values.debug }}
          env: [{name: DEBUG, value: "1"}]
          {{- end }}
