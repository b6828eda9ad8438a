tests:
  - name: the default limit is below the request
    objects:
      - &range {kind: LimitRange, metadata: {namespace: shop, name: sizes}, spec: {limits: [{type: Container, default: {cpu: 200m}, max: {cpu: "2"}}]}}
      - {kind: Deployment, metadata: &web {namespace: shop, name: web}, spec: {template: {spec: {containers: [{name: web, resources: {requests: {cpu: 500m}}}]}}}, status: &short {unavailableReplicas: 1}}
    expect: error
    says: ["cpu requests of 500m, but LimitRange shop/sizes limits it by default to 200m"]
  - name: the limit is above the maximum
    objects: [*range, {kind: Deployment, metadata: *web, spec: {template: {spec: {containers: [{name: web, resources: {limits: {cpu: "4"}}}]}}}, status: *short}]
    expect: error
    says: [allows at most 2]
  - name: its own limit replaces the default
    objects: [*range, {kind: Deployment, metadata: *web, spec: {template: {spec: {containers: [{name: web, resources: {requests: {cpu: 500m}, limits: {cpu: "1"}}}]}}}, status: *short}]
    expect: quiet
