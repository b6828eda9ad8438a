format: 1
id: ceph-osd-down
title: A Ceph OSD is down
severity: error
explanation: >-
  Each OSD serves one disk. While one is down its data has a copy fewer, and Rook blocks the draining of nodes
  in other failure domains. If a second domain loses one, I/O stops. It is harmless while the OSD's node
  reboots.
remedy: >-
  Find it with `ceph osd tree down` in the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }}
  rsh deploy/rook-ceph-tools`), and bring back its pod, node or disk. If its pod runs, check that ports 6800 to
  7300 are open between the storage nodes. Restart no other OSD meanwhile, and keep this one's disk and claim.
  Until `ceph osd safe-to-destroy <id>` agrees, Ceph may need its data.
risk: disruptive
references:
  - ceph/ceph doc/rados/operations/health-checks.rst
  - rook/rook pkg/operator/ceph/disruption/clusterdisruption/osd.go

select:
  - objects: CephCluster.ceph.rook.io
    let:
      ceph: object
      said: object.status.ceph.details.OSD_DOWN.message
      pod: &pod objects('Pod', ceph.metadata.namespace).filter(it, it.metadata.name.matches(r'^rook-ceph-osd-\d+-') && it.condition('Ready').status != 'True')[0]
    when: said != ''
    evidence:
      - {field: said, label: Ceph raises OSD_DOWN}
      - {field: object.status.ceph.details.OSD_HOST_DOWN.message, label: no OSD of that host is up}
  - messages: '(?<said>\d+ osds down)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
      pod: *pod
    evidence:
      - label: their data has a copy fewer

finding:
  subject: Ceph's OSDs
  title: Ceph has {{ said }}
  notes: Pod {{ pod.metadata.name }} is not ready.
  breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io replicas]
  suspects: [Ceph.ceph.rook.io OSDs, Ceph.ceph.rook.io clocks]
  variants:
    - when: has(pod.metadata)
      suspects:
        - Ceph.ceph.rook.io OSDs
        - Pod {{ pod.metadata.namespace }}/{{ pod.metadata.name }}
        - Deployment {{ pod.metadata.namespace }}/{{ pod.metadata.name.extract(r'^rook-ceph-osd-\d+') }}
        - node {{ pod.spec.nodeName }}
    # The time is that of the whole cluster's health, so it dates this check only while it is fresh.
    - when: age(ceph.status.ceph.lastChanged) < duration('10m')
      since: ceph.status.ceph.lastChanged
      grace: 10m

tests:
  - name: a host's OSD is down
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {lastChanged: ago(2h), details: &down {OSD_DOWN: {message: 1 osds down}, OSD_HOST_DOWN: {message: 1 host (1 osds) down}}}}}
      - {kind: Pod, metadata: {name: rook-ceph-osd-2-6d5f-x2x, namespace: openshift-storage}, spec: {nodeName: worker-2}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
      - {kind: Pod, metadata: {name: rook-ceph-osd-prepare-0-abc, namespace: openshift-storage}, status: {phase: Succeeded}}
    expect: error
    says: [rook-ceph-osd-2-6d5f-x2x is not ready, safe-to-destroy]
  - name: it went down a moment ago
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {lastChanged: ago(3m), details: *down}}}
    expect: info
  - name: it came back
    paste: |
      cluster [WRN] Health check failed: 1 osds down (OSD_DOWN)
      cluster [INF] Health check cleared: OSD_DOWN (was: 1 osds down)
      cluster [INF] Cluster is now healthy
    expect: recovered
