format: 1
id: ceph-health-check
title: Ceph raises another health check
severity: warning
explanation: >-
  Ceph names each thing that keeps it from HEALTH_OK. This reports those that have no rule of their own, as
  gravely as Ceph does. A crash is listed for two weeks, though the daemon has long restarted.
remedy: >-
  Read `ceph health detail` in the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh
  deploy/rook-ceph-tools`), and look up {{ item }} among the health checks in Ceph's manual.
risk: disruptive
references:
  - ceph/ceph doc/rados/operations/health-checks.rst
  - rook/rook pkg/apis/ceph.rook.io/v1/types.go

select:
  - objects: CephCluster.ceph.rook.io
    each: object.status.ceph.details.map(check, check)
    let:
      ceph: object
      check: object.status.ceph.details[item]
      # A check's name begins with the daemon that it is about.
      pod: >-
        objects('Pod', namespace).filter(it, it.metadata.name.startsWith('rook-ceph-' + item.split('_')[0].lowerAscii() + '-') &&
        it.status.phase != 'Succeeded' && it.condition('Ready').status != 'True')[0]
    when: >-
      !item.matches('^(error|TOO_FEW_OSDS|SLOW_OPS|OBJECT_UNFOUND|BLUESTORE_SLOW_OP_ALERT|FS_(DEGRADED|WITH_FAILED_MDS))$') &&
      !item.matches('^MON_(CLOCK_SKEW|DOWN|DISK_.*)$|^PG_(AVAILABILITY|DEGRADED|DAMAGED)$|^(OSD|POOL|PG)_(NEAR_?|BACKFILL_?|RECOVERY_)?FULL$') &&
      !item.matches('^OSD_(([A-Z]+_)?DOWN|SCRUB_ERRORS|TOO_MANY_REPAIRS|SLOW_PING_.*)$') &&
      !item.matches('^MDS_(DAMAGE|ALL_DOWN|READ_ONLY|CACHE_OVERSIZED|CLIENT_.*|TRIM|SLOW_.*)$')
    evidence:
      - {field: check.message, label: 'Ceph raises {{ item }}'}

finding:
  subject: Ceph's {{ item }}
  title: "Ceph raises {{ item }}: {{ check.message }}"
  suspects: ['Pod {{ pod.metadata.namespace }}/{{ pod.metadata.name }}', 'Deployment {{ namespace }}/{{ pod.metadata.name.extract("^(.*)-[a-z0-9]+-[a-z0-9]+$") }}']
  variants:
    - when: check.severity == 'HEALTH_ERR'
      severity: error
      breaks: object
    - when: item.startsWith('RECENT_')
      remedy: >-
        In the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh
        deploy/rook-ceph-tools`), `ceph crash ls-new` lists the crashes and `ceph crash info <id>` shows one.
        Once it is understood, `ceph crash archive <id>` clears the warning.
      risk: disruptive
      suspects: Ceph.ceph.rook.io replicas
    - when: item in ['OSDMAP_FLAGS', 'OSD_FLAGS']
      remedy: >-
        Rook sets `noout` during a drain, and clears it itself. For a flag that someone left after maintenance,
        confirm that the work is over, and run `ceph osd unset <flag>` in the toolbox (`oc -n
        {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh deploy/rook-ceph-tools`). A flag on one OSD or
        host needs `ceph osd unset-group <flag> <who>`.
      risk: disruptive
      suspects: Ceph.ceph.rook.io replicas
    - when: item.matches('^(PG_NOT_|MDS_INSUFFICIENT|MDS_UP_LESS)')
      suspects: [Ceph.ceph.rook.io replicas, Ceph.ceph.rook.io filesystem]

tests:
  - name: a daemon crashed
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {RECENT_CRASH: {message: 2 daemons have recently crashed, severity: HEALTH_WARN}}}}}
    expect: warning
    says: [ceph crash info]
  - name: a manager module failed
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {MGR_MODULE_ERROR: {message: "Module 'prometheus' has failed", severity: HEALTH_ERR}}}}}
      - {kind: Pod, metadata: {name: rook-ceph-mgr-a-6d5f-x2x, namespace: openshift-storage}, status: {phase: Running}}
    expect: error
    subject: Ceph's MGR_MODULE_ERROR
  - name: checks that have a rule of their own
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {OSD_ZONE_DOWN: {message: 1 zone (1 osds) down}, POOL_NEARFULL: {message: 3 pool(s) nearfull}}}}}
    expect: quiet
