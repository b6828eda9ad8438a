format: 1
id: vsphere-unreachable
title: The cluster cannot log in to vCenter
severity: error
layer: infrastructure
component: Storage
explanation: >-
  vCenter is out of reach, or rejects the stored password, so volumes cannot be attached, Machines cannot be
  made and new nodes are not initialised. A short outage of vCenter is harmless.
remedy: >-
  Check that the nodes reach vCenter at the address in `oc -n openshift-config get configmap
  cloud-provider-config -o yaml`, and trust its certificate.
risk: read-only
references:
  - openshift/vsphere-problem-detector pkg/operator/vsphere_check.go
  - openshift/machine-api-operator pkg/controller/vsphere/session/session.go
  - openshift/openshift-docs modules/manually-rotating-cloud-creds.adoc
select:
  - messages:
      - Cannot complete login due to an incorrect user name or password
      - (?:username|password) in credentials contains new line
    namespaces: [openshift-cluster-storage-operator, openshift-cluster-csi-drivers, openshift-machine-api, openshift-*-controller-manager]
    window: 15m
    evidence:
      - label: vCenter rejects the login
    finding:
      title: vCenter rejects the cluster's user name or password
      remedy: >-
        Unlock the account, and put its password, in base64 and without a newline, in the Secret with `oc -n
        kube-system edit secret vsphere-creds`. A cluster without the vSphere CSI driver then needs a new roll-out
        of kube-controller-manager.
      risk: disruptive
  - messages: '(?:failed to connect to|error logging into vcenter|Failed to create govmomi client|error setting up new vSphere SOAP client)[^\n]*?Post "?https://(?<server>[^/\s]+)/sdk"?: [^\n]+'
    namespaces: [openshift-cluster-storage-operator, openshift-cluster-csi-drivers, openshift-machine-api, openshift-*-controller-manager]
    window: 15m
    evidence:
      - label: vCenter does not answer
    finding:
      title: vCenter {{ server }} cannot be reached
finding:
  subject: vCenter
  grace: 10m
  concerns: operator storage
  variants:
    - when: channel != 'logs'
      breaks: [operator storage, operator cloud-controller-manager]

tests:
  - name: the password was changed
    objects:
      - kind: ClusterOperator
        metadata: {name: storage}
        status:
          conditions:
            - type: Available
              status: 'False'
              lastTransitionTime: ago(30m)
              message: 'VSphereProblemDetectorControllerAvailable: failed to connect to vcenter.example.com: ServerFaultCode: Cannot complete login due to an incorrect user name or password.'
    expect: error
    findings: 1
    says: [vsphere-creds]
  - name: its name does not resolve
    logs:
      - container: openshift-cluster-storage-operator/vsphere-problem-detector-operator-1/vsphere-problem-detector-operator
        lines:
          - 'failed to connect to vcenter.example.com: Post "https://vcenter.example.com/sdk": dial tcp: lookup vcenter.example.com: no such host'
        repeat: 20
    expect: warning
    says: [vcenter.example.com cannot be reached]
  - name: an outage that is over
    logs:
      - container: openshift-cluster-storage-operator/vsphere-problem-detector-operator-1/vsphere-problem-detector-operator
        lines:
          - 'failed to connect to vcenter.example.com: ServerFaultCode: Cannot complete login due to an incorrect user name or password.'
        repeat: 20
        from: 3h
        until: 2h
    expect: recovered
  - name: the password was saved with a line break
    paste: 'failed to connect to vcenter.example.com: password in credentials contains new line'
    expect: error
    says: [user name or password]
