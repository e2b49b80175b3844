apiVersion: v2
name: kept
version: 1.0.0
