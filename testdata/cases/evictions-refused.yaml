tests:
  - name: a drain waits on one budget
    requests:
      - users: [bob]
        verb: create
        object: &pod {resource: pods, subresource: eviction, namespace: shop, name: web-1}
        with: &refusal
          responseStatus: {code: 429, details: {causes: [{reason: DisruptionBudget, message: The disruption budget web-always-on needs 1 healthy pods and has 1 currently}]}}
        repeat: 200
        from: 20m
    expect: warning
    subject: PodDisruptionBudget shop/web-always-on
    cites: [web-always-on]
    says: [refusing bob the eviction of pod web-1]
  - name: the wait is still short
    requests: [{users: [bob], verb: create, object: *pod, with: *refusal, repeat: 60, from: 6m}]
    expect: info
  - name: a descheduler tries now and then
    requests: [{users: [descheduler], verb: create, object: *pod, with: *refusal, repeat: 20, from: 5h}]
    expect: info
  - name: the drain got through
    requests: [{users: [bob], verb: create, object: *pod, with: *refusal, repeat: 200, from: 60m, until: 40m}]
    expect: recovered
