format: 1
id: oauth-well-known-not-ready
title: Authentication waits for every kube-apiserver to serve the OAuth metadata
severity: error
role: symptom
explanation: >-
  Logins work only when each kube-apiserver serves /.well-known/oauth-authorization-server, which takes a
  new revision on every master. So this is a symptom of a kube-apiserver roll-out that has not finished,
  or of a master that is missing. It is normal for part of every install.
remedy: >-
  Find the master that is missing or behind, with `oc get kubeapiserver cluster -o
  jsonpath='{.status.nodeStatuses}'`. Then see what holds up its kube-apiserver with `oc describe clusteroperator
  kube-apiserver`.
risk: read-only
references:
  - openshift/cluster-authentication-operator pkg/controllers/readiness/wellknown_ready_controller.go

select:
  - messages:
      - '(?:https://(?P<server>[^/\s]+)/\S+ )?is not yet served and authentication operator keeps waiting'
      - '(?:https://(?P<server>[^/\s]+)/\S+ )?endpoint returns different oauth metadata than is stored'
      - 'need at least \d+ kube-apiservers, got \d+'
      - 'kube-apiserver oauth endpoint https://(?P<server>[^/\s]+)/\S+ replied with unexpected status'
      - 'the value returned by the well-known https://(?P<server>[^/\s]+)/\S+ endpoint does not match expectations'
      - "got '404 Not Found' status while trying to GET the OAuth well-known"
      - 'discovery through endpoint \S+/oauth-authorization-server failed: 404 Not Found'
    channels: [statuses]
    when: kind != 'ClusterVersion'
    evidence:
      - label: authentication waits for kube-apiserver

finding:
  subject: OAuth metadata
  title: Authentication waits for {{ server ?? 'every kube-apiserver' }} to serve the OAuth metadata
  grace: 20m
  breaks: operator authentication
  suspects: operator kube-apiserver

tests:
  - name: one API server stays behind
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Available
              status: "False"
              lastTransitionTime: ago(2h)
              message: 'WellKnownAvailable: The well-known endpoint is not yet available: kube-apiserver oauth endpoint https://10.0.0.5:6443/.well-known/oauth-authorization-server is not yet served and authentication operator keeps waiting (check kube-apiserver operator, and check that instances roll out successfully, which can take several minutes per instance)'
    expect: error
    says: ["10.0.0.5:6443"]
  - name: a master is missing
    paste: 'WellKnownAvailable: The well-known endpoint is not yet available: need at least 3 kube-apiservers, got 2'
    expect: error
  - name: the wording of 4.2
    paste: "Progressing: got '404 Not Found' status while trying to GET the OAuth well-known https://10.0.0.5:6443/.well-known/oauth-authorization-server endpoint data"
    expect: error
  - name: an install is rolling kube-apiserver out
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Available
              status: "False"
              lastTransitionTime: ago(8m)
              message: 'WellKnownAvailable: The well-known endpoint is not yet available: kube-apiserver oauth endpoint https://10.0.0.5:6443/.well-known/oauth-authorization-server is not yet served and authentication operator keeps waiting (check kube-apiserver operator, and check that instances roll out successfully, which can take several minutes per instance)'
    expect: info
  - name: the condition has cleared
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Available
              status: "True"
              lastTransitionTime: ago(2h)
              message: 'WellKnownAvailable: The well-known endpoint is not yet available: kube-apiserver oauth endpoint https://10.0.0.5:6443/.well-known/oauth-authorization-server is not yet served and authentication operator keeps waiting (check kube-apiserver operator, and check that instances roll out successfully, which can take several minutes per instance)'
    expect: quiet
  - name: the console's wording
    paste: |
      auth: error contacting auth provider (retrying in 10s): discovery through endpoint https://kubernetes.default.svc/.well-known/oauth-authorization-server failed: 404 Not Found
    expect: error
  - name: one API server serves the old metadata
    paste: 'WellKnownAvailable: The well-known endpoint is not yet available: the https://10.0.0.5:6443/.well-known/oauth-authorization-server endpoint returns different oauth metadata than is stored in openshift-config-managed/oauth-openshift ConfigMap'
    expect: error
    says: ["10.0.0.5:6443"]
  - name: the wording of 4.2
    paste: |
      Progressing: the value returned by the well-known https://192.0.2.11:6443/.well-known/oauth-authorization-server endpoint does not match expectations
    expect: error
    says: ['192.0.2.11:6443']
  - name: one server answers with an error
    paste: |
      WellKnownReadyControllerDegraded: kube-apiserver oauth endpoint https://192.0.2.11:6443/.well-known/oauth-authorization-server replied with unexpected status: 403 Forbidden (check kube-apiserver logs if this error persists)
    expect: error
