format: 1
id: initial-workers-missing
title: The install lacks its first workers
severity: error
role: symptom
layer: services
component: Cloud Compute / Machine API Providers
explanation: >-
  The machine-api operator does not become available until two worker Machines run, so the install
  cannot finish. The Machines say why. The first 20 minutes are normal.
remedy: >-
  Read the Machines' errors: `oc -n openshift-machine-api describe machines.machine.openshift.io`. For those that are
  Provisioned, look in `oc get csr` and at the instance's console log.
risk: read-only
references:
  - openshift/machine-api-operator pkg/operator/sync.go
select:
  - messages: 'minimum worker replica count \(\d+\) not yet met(?:: current running replicas (?<running>\d+))?'
    channels: statuses
    keyed_by: []
    count: 1
    evidence:
      - label: the operator waits for workers
finding:
  subject: Worker Machines
  title: The install lacks its first workers
  grace: 20m
  concerns: operator machine-api
  breaks: [operator machine-api, capacity]
  suspects: [capacity, node-admission, Deployment openshift-machine-api/machine-api-controllers]
  variants:
    - when: running != ''
      title: The install lacks its first workers, with {{ running }} running
tests:
  - name: no worker runs
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-api}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'Failed when progressing towards operator: 4.15.2 because minimum worker replica count (2) not yet met: current running replicas 0, waiting for [lab-worker-a-x1 lab-worker-b-x2]'
    expect: error
    says: [with 0 running]
  - name: the first minutes
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-api}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(5m)
              message: 'Failed when progressing towards operator: 4.15.2 because minimum worker replica count (2) not yet met: current running replicas 0, waiting for [lab-worker-a-x1 lab-worker-b-x2]'
    expect: info
  - name: they have come up
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-api}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(40m)
              message: 'Failed when progressing towards operator: 4.15.2 because minimum worker replica count (2) not yet met: current running replicas 0, waiting for [lab-worker-a-x1 lab-worker-b-x2]'
    expect: quiet
