apiVersion: v2
name: behind
version: 1.0.0
