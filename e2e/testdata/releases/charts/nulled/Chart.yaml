apiVersion: v2
name: nulled
version: 1.0.0
