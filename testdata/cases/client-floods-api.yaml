tests:
  - name: a client that lists without pause starves a controller
    requests:
      - &flood {users: ['system:serviceaccount:shop:sync'], verb: list, object: {resource: secrets, namespace: shop}, code: 429, repeat: 900, from: 10m, until: 10s}
      - &victim {users: ['system:serviceaccount:shop:scheduler'], verb: update, object: {resource: leases, namespace: shop, name: lock}, code: 429, repeat: 60, from: 9m, until: 10s}
    expect: error
    findings: 1
    subject: 'system:serviceaccount:shop:sync'
    says: [list secrets, 'starves system:serviceaccount:shop:scheduler']
  - name: the flooding client is served, and only others are refused
    requests: [{users: [bob], verb: list, object: {resource: pods}, repeat: 900, from: 10m, until: 10s}, *victim]
    expect: error
    subject: bob
  - name: only the flooding client is refused
    requests: [*flood]
    expect: warning
  - name: the flood has ended
    requests: [{users: [bob], verb: list, object: {resource: pods}, code: 429, repeat: 900, from: 40m, until: 30m}]
    expect: recovered
  - name: every client is refused alike
    requests: [{users: [a, b, c], verb: list, object: {resource: pods}, code: 429, repeat: 1500, from: 10m, until: 10s}]
    expect: quiet
  - name: a busy client that the server keeps up with
    requests: [{users: [bob], verb: list, object: {resource: pods}, repeat: 900, from: 10m, until: 10s}]
    expect: quiet
  - name: a cache that is still filling
    requests:
      - {users: [bob], verb: list, object: {resource: pods}, with: {responseStatus: {code: 429, message: storage is (re)initializing}}, repeat: 900, from: 10m, until: 10s}
    expect: quiet
  - name: no audit logs
    version: 4.18.1
    expect: not-collected
