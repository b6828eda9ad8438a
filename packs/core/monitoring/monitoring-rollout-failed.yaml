format: 1
id: monitoring-rollout-failed
title: The monitoring stack does not roll out
severity: error
role: symptom
component: Monitoring
explanation: >-
  The monitoring operator gave up waiting for one of its workloads. The cause is nearly always elsewhere: a
  node that is down, a volume, scheduling or a route. It passes by itself when nodes reboot.
remedy: >-
  Find the pods that are not ready with `oc -n {{ space ?? 'openshift-monitoring' }} get pods -o wide`, and
  describe them.
risk: read-only
references:
  - openshift/cluster-monitoring-operator pkg/client/client.go
  - prometheus-operator/prometheus-operator pkg/operator/statefulset_reporter.go
  - openshift/cluster-monitoring-operator pkg/tasks/prometheus_user_workload.go
select:
  - messages:
      - 'waiting for (?<sort>DaemonSet|Deployment|StatefulSet)Rollout of (?:(?<space>[\w-]+)/)?(?<operand>[\w-]+)[^,\n]*'
      - 'waiting for (?<operand>Prometheus|Alertmanager|Thanos ?Ruler) (?:object changes failed|(?<space>openshift-[\w-]+)/)[^,\n]*'
      - 'waiting for (?<ofUsers>UserWorkload )(?<operand>Prometheus) object changes failed[^,\n]*'
      - 'waiting for (?<operand>Alertmanager)(?<ofUsers> User Workload) object changes failed[^,\n]*'
      - 'waiting for (?<operand>RouteReady) of (?:(?<space>[\w-]+)/)?[^,\n]*'
      - 'waiting for (?<operand>route) (?<space>openshift-[\w-]*monitoring)/[^,\n]*'
      # Later releases pass on the Prometheus object's condition, at first without its name.
      - '(?<operand>Prometheus) "(?<space>openshift-[\w-]+)/[\w-]+": (?:SomePodsNotReady|NoPodReady|StatefulSetNotFound)[^,\n]*'
      - '(?:SomePodsNotReady|NoPodReady): shard \d+: pod (?<pod>prometheus-(?:k8s|user-workload))-\d[^,\n]*'
    channels: statuses
    let:
      operand: firstOf(operand, 'Prometheus')
      space: >-
        pod == 'prometheus-user-workload' || ofUsers != '' || operand.startsWith('Thanos') ?
        'openshift-user-workload-monitoring' : space
      users: space == 'openshift-user-workload-monitoring'
    evidence:
      - label: what the operator waits for
finding:
  subject: ClusterOperator monitoring
  title: The monitoring operator is stuck waiting for {{ operand }}
  grace: 15m
  breaks: operator monitoring
  variants:
    # A paste has no pods to tie a cause to, so any other finding in it says more.
    - {when: "channel == 'paste'", role: safety-net}
    - when: users && operand == 'Prometheus'
      suspects: StatefulSet {{ space }}/prometheus-user-workload
    - when: users && operand == 'Alertmanager'
      suspects: StatefulSet {{ space }}/alertmanager-user-workload
    - when: operand == 'Prometheus'
      suspects: StatefulSet openshift-monitoring/prometheus-k8s
    - when: operand == 'Alertmanager'
      suspects: StatefulSet openshift-monitoring/alertmanager-main
    - when: operand.startsWith('Thanos')
      suspects: StatefulSet {{ space }}/thanos-ruler-user-workload
    - when: operand in ['RouteReady', 'route']
      title: The monitoring operator is stuck waiting for a route
      remedy: Fix ingress first. `oc -n {{ space ?? 'openshift-monitoring' }} get routes` shows which routes no router has admitted.
      risk: read-only
      suspects: [operator ingress, operator openshift-apiserver]
tests:
  - name: a DaemonSet lacks a node
    objects:
      - kind: ClusterOperator
        metadata: {name: monitoring}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'reconciling node-exporter DaemonSet failed: waiting for DaemonSetRollout of openshift-monitoring/node-exporter: got 1 unavailable nodes'
    expect: error
    says: [node-exporter]
  - name: Prometheus
    paste: 'Failed to rollout the stack. Error: waiting for Prometheus openshift-monitoring/k8s: expected 2 replicas, got 0 updated replicas'
    expect: error
  - name: a route
    paste: 'waiting for RouteReady of openshift-monitoring/thanos-querier: no status available'
    expect: error
    says: [ingress]
  - name: a node is rebooting
    objects:
      - kind: ClusterOperator
        metadata: {name: monitoring}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(3m)
              message: 'waiting for DeploymentRollout of openshift-monitoring/thanos-querier: got 1 unavailable replicas'
    expect: info
  - name: the condition has cleared
    objects:
      - kind: ClusterOperator
        metadata: {name: monitoring}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'waiting for DeploymentRollout of openshift-monitoring/thanos-querier'
    expect: quiet
  - name: older releases give no namespace
    paste: |
      waiting for DaemonSetRollout of node-exporter: daemonset node-exporter is not ready
    expect: error
    says: [waiting for node-exporter]
  - name: older releases give a route no namespace
    paste: 'waiting for RouteReady of grafana: no status available for grafana'
    expect: error
    says: [oc -n openshift-monitoring get routes]
  - name: a Prometheus pod is not ready
    objects:
      - kind: ClusterOperator
        metadata: {name: monitoring}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(2h)
              message: 'UpdatingPrometheus: Prometheus "openshift-monitoring/k8s": SomePodsNotReady: shard 0: pod prometheus-k8s-0: containers with unready status: [prometheus]'
    expect: error
    findings: 1
    says: [waiting for Prometheus]
  - name: 4.14 does not name the Prometheus object
    paste: 'NoPodReady: shard 0: pod prometheus-user-workload-0: 0/6 nodes are available'
    expect: error
    says: [waiting for Prometheus, oc -n openshift-user-workload-monitoring get pods]
  - name: a Prometheus that the operator does not manage
    paste: 'E0601 11:00:00.000000 1 main.go:12] NoPodReady: shard 0: pod prometheus-shop-0: containers with unready status: [prometheus]'
    expect: quiet
  - name: a route, as worded from 4.6
    paste: 'waiting for Thanos Querier Route to become ready failed: waiting for route openshift-monitoring/thanos-querier: no status available'
    expect: error
    says: [waiting for a route]
  - name: Thanos Ruler runs among the users' monitoring
    paste: 'waiting for ThanosRuler object changes failed: context deadline exceeded'
    expect: error
    says: [oc -n openshift-user-workload-monitoring get pods]
  - name: the users' Prometheus
    paste: 'waiting for UserWorkload Prometheus object changes failed: timed out waiting for the condition'
    expect: error
    says: [oc -n openshift-user-workload-monitoring get pods]
  - name: the users' Alertmanager
    paste: 'waiting for Alertmanager User Workload object changes failed: context deadline exceeded'
    expect: error
    says: [waiting for Alertmanager, oc -n openshift-user-workload-monitoring get pods]
