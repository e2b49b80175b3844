# The CRDs of the custom resources in valid-others.yaml. They are installed, and not damaged.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: warehouses.store.example.com}
spec:
  group: store.example.com
  scope: Namespaced
  names: {plural: warehouses, kind: Warehouse}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              required: [region, capacity, cooled]
              properties:
                region: {type: string, enum: [north, south]}
                code: {type: string, pattern: '^WH-[0-9]+$'}
                capacity: {type: integer, format: int32, minimum: 0, multipleOf: 10}
                humidity: {type: number, maximum: 1, exclusiveMaximum: true}
                opened: {type: string, format: date-time}
                cooled: {type: boolean, default: false}
                note: {type: string, nullable: true, maxLength: 20}
                reserve: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[0-9]+%$'}
                tags: {type: array, minItems: 1, x-kubernetes-list-type: set, items: {type: string, minLength: 1}}
                contacts: {type: object, maxProperties: 2, additionalProperties: {type: string}}
                docks:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [number, side]
                  items:
                    type: object
                    required: [number]
                    properties:
                      number: {type: integer}
                      side: {type: string, default: east}
                      doors: {type: integer, minimum: 1, maximum: 4, default: 1}
                supply:
                  type: object
                  oneOf: [{required: [grid]}, {required: [solar]}]
                  properties:
                    grid: {type: object, properties: {phases: {type: integer, enum: [1, 3]}}}
                    solar: {type: object}
                extras: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {limit: {type: integer}}}
                probe: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shelves.store.example.com}
spec:
  group: store.example.com
  scope: Namespaced
  names: {plural: shelves, kind: Shelf}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
