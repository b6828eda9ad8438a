format: 1
id: sriov-operator-config-missing
title: The SR-IOV operator has no SriovOperatorConfig
severity: error
explanation: >-
  Newer releases do not create the SriovOperatorConfig named default. Without it the operator runs but starts no
  config daemon, and ignores every policy.
remedy: >-
  Create a SriovOperatorConfig named default in {{ namespace ?? "the operator's namespace" }}, with enableInjector and
  enableOperatorWebhook set to true. Policies that already exist then take effect, which drains their nodes.
risk: disruptive
references:
  - k8snetworkplumbingwg/sriov-network-operator controllers/sriovnetworknodepolicy_controller.go
  - https://github.com/k8snetworkplumbingwg/sriov-network-operator/issues/584

select:
  - messages: 'default SriovOperatorConfig object not found.*'
    channels: logs
    namespaces: ['*sriov*']
    when: "!has(get('SriovOperatorConfig.sriovnetwork.openshift.io', namespace, 'default').metadata)"
    evidence:
      - label: so no policy is applied

finding:
  title: The SR-IOV operator applies no policy, because the SriovOperatorConfig named default does not exist
  severity: error
  breaks: SriovOperatorConfig.sriovnetwork.openshift.io {{ namespace }}/default

tests:
  - name: it was never created
    logs: &waits
      - {container: openshift-sriov-network-operator/operator-0/sriov-network-operator, lines: ['INFO default SriovOperatorConfig object not found, cannot reconcile SriovNetworkNodePolicies. Requeue.'], repeat: 20}
    expect: error
  - name: it exists now
    objects:
      - {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovOperatorConfig, metadata: {namespace: openshift-sriov-network-operator, name: default}}
    logs: *waits
    expect: quiet
