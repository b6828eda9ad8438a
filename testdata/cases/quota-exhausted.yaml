tests:
  - name: one more pod would pass the limit
    objects:
      - &quota {kind: ResourceQuota, metadata: {namespace: shop, name: compute}, status: {hard: {pods: "9", requests.memory: 1Gi}, used: {pods: "3", requests.memory: 768Mi}}}
      - kind: Deployment
        metadata: &web {namespace: shop, name: web}
        spec: &big {replicas: 2, template: {spec: {containers: [{name: web, resources: {requests: {memory: 512Mi}}}]}}}
        status: {unavailableReplicas: 2}
    expect: error
    says: [768Mi of 1Gi requests.memory]
  - name: no pod is missing
    objects: [*quota, {kind: Deployment, metadata: *web, spec: *big, status: {replicas: 2, readyReplicas: 2}}]
    expect: quiet
  - name: something else refuses the pods
    objects: [*quota, {kind: Deployment, metadata: *web, spec: *big, status: {conditions: [{type: ReplicaFailure, status: "True", message: admission webhook denied the request}]}}]
    expect: quiet
