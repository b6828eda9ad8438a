# The right result for each known input. The verdicts are model-labelled from the files.
samples:
  - input: incidents/scheduler-rbac.txt
    exit: 1
    first: {rule: rbac-bootstrap, component: kube-apiserver, says: ["system:kube-scheduler", starting]}
    has: [{rule: leader-lease-lost, under_first: true}]
  - input: incidents/install-api-refused.log
    exit: 1
    first: {rule: apiserver-unreachable, cites: ["172.30.0.1:443"], says: [monitoring, route.openshift.io]}
    has: [{subject: monitoring, under_first: true}]
  - input: incidents/endpoints-lock.log
    exit: 0
    first: {rule: leader-election-lock, severity: warning, cites: [endpoints], says: [kube-proxy, migrat]}
  - input: incidents/service-catalog-apiserver.log
    exit: 1
    first: {rule: aggregator-ca, cites: [requestheader-client-ca-file]}
  - input: incidents/ccm-downgrade.txt
    exit: 1
    first: {rule: ccm-downgrade-selector, cites: ['"app":"alibaba-cloud-controller-manager"']}
    inactive: [immutable-selector]

  - {input: lab/healthy.tar.gz, exit: 0, most_warnings: 0}
  - input: lab/rbac-roles-deleted.tar.gz
    exit: 1
    first:
      rule: rbac-bootstrap
      severity: error
      says: ["system:basic-user", "system:kube-scheduler", "system:volume-scheduler", "system::leader-locking-kube-scheduler"]
      cites: [not found, roleRef]
  - input: lab/rbac-roles-restored.tar.gz
    exit: 0
    most_warnings: 0
    has: [{rule: rbac-bootstrap, state: recovered}]
  - input: lab/apiserver-outage.tar.gz
    exit: 0
    most_warnings: 0
    has: [{rule: apiserver-unreachable, state: recovered}]
  - input: lab/aggregator-ca-missing.tar.gz
    exit: 1
    first: {rule: aggregator-ca, severity: error, cites: [requestheader-client-ca-file]}
  - input: lab/endpoints-lock.tar.gz
    exit: 0
    first: {rule: leader-election-lock, severity: warning, cites: [endpoints, control-plane.alpha.kubernetes.io/leader]}
    inactive: [aggregator-ca]
  - input: lab/selector-downgrade.tar.gz
    exit: 1
    first: {rule: ccm-downgrade-selector, severity: error, cites: ['{"app":"alibaba-cloud-controller-manager"}', k8s-app, 4.10.18]}
    has:
      - {rule: operator-degraded, under_first: true}
      - {rule: cvo-waiting-on-operator, under_first: true}

real:
  - input: healthy-aws-4.8.tar.xz
    exit: 0
    most_warnings: 3
    most_lines: 40
    has: [{rule: rbac-denied, severity: warning, says: [pod-identity-webhook]}]
    inactive: &five [rbac-bootstrap, aggregator-ca, ccm-downgrade-selector, immutable-selector, leader-election-lock, apiserver-unreachable]
  - {input: rollout-gcp-4.18.tar.gz, exit: 0, most_warnings: 3, most_lines: 40, least_checks: 80, inactive: *five}
  - input: stuck-operators-vsphere-4.8.tar.xz
    exit: 0
    most_warnings: 3
    has:
      - {severity: warning, subject: image-caching-operator}
      - {severity: warning, subject: projectrequestlimits}
    inactive: *five
  - input: failed-install-aws-4.15.tar.gz
    exit: 1
    first: {subject: kube-scheduler, cites: [uid must not be empty]}
    has:
      - {rule: install-never-completed, says: [91%], under_first: true}
      - {rule: operator-unavailable, subject: authentication, under_first: false}
    inactive: *five
  - input: master-not-ready-4.14.tar.gz
    exit: 1
    first: {subject: ip-10-0-12-74, says: [not ready]}
    has:
      - {subject: ClusterOperator etcd, under_first: true}
      - {subject: ClusterOperator kube-apiserver, under_first: true}
      - {subject: ClusterOperator kube-controller-manager, under_first: true}
      - {subject: ClusterOperator kube-scheduler, under_first: true}
  - input: paused-pool-4.14.tar.gz
    exit: 0
    first: {rule: pool-paused, severity: warning, subject: worker}
  - {input: upgrade-running-4.15.tar.gz, exit: 0, most_warnings: 0}
  - input: insights-sample.tar.gz
    exit: 1
    has: [{rule: operator-degraded, subject: ClusterOperator ingress}]
  - input: ../field/degraded-monitoring-4.16.tar.xz
    exit: 1
    first: {subject: prometheus-k8s-0, cites: [KubePodNotScheduled]}
    has: [{rule: cvo-waiting-on-operator, under_first: true}]
  - {input: ../field/single-node-update-4.16.tar.xz, exit: 0, most_warnings: 1}
  - {input: ../field/insights-recovered-4.17.tar.xz, exit: 0, inactive: [cvo-waiting-on-operator]}
  - input: ../field/load-balancer-limit.tar.xz
    exit: 1
    first: {subject: ingress-controller-ingress-nginx-controller, cites: [LimitExceeded]}
  - {input: ../field/plugin-virtualization.tar.xz, exit: 0, most_warnings: 0}
  - input: ../field/support-bundle-velero.tar.xz
    exit: 1
    first: {rule: crash-loop, subject: velero, cites: ['unknown command "server-junk"']}
    damaged: true
