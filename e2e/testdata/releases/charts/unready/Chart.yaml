apiVersion: v2
name: unready
version: 1.0.0
