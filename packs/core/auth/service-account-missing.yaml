format: 1
id: service-account-missing
title: A workload's service account does not exist
severity: error
explanation: >-
  Admission refuses a pod whose service account is missing, so the workload gets no pods. It is harmless
  for a moment while a namespace or an operator is being set up.
remedy: >-
  Apply the manifests that define the account again, or create it with
  `oc -n {{ namespace }} create serviceaccount {{ account }}`.
risk: disruptive
references:
  - kubernetes/kubernetes plugin/pkg/admission/serviceaccount/admission.go

select:
  - messages:
      - 'error looking up service account (?P<namespace>[\w-]+)/(?P<account>[\w.-]+): serviceaccounts? "[\w.-]+" not found'
      - 'is forbidden: service account (?P<namespace>[\w-]+)/(?P<account>[\w.-]+) was not found'
    channels: [events, statuses]
    evidence:
      - label: the pod is refused

finding:
  subject: ServiceAccount {{ namespace }}/{{ account }}
  title: ServiceAccount {{ namespace }}/{{ account }} does not exist, so {{ workload ?? 'its workload' }} gets no pods
  grace: 3m
  variants:
    - when: account in ['default', 'builder', 'deployer']
      suspects: [operator kube-controller-manager, operator openshift-controller-manager]
      remedy: >-
        The controller managers make this account in every namespace, so find out why they have not: `oc get
        clusteroperators kube-controller-manager openshift-controller-manager`. builder and deployer are also absent
        when the cluster lacks the Build or DeploymentConfig capability.
      risk: read-only

tests:
  - name: a StatefulSet gets no pods
    objects:
      - {kind: StatefulSet, metadata: {namespace: shop, name: db}, spec: {replicas: 1}, status: {replicas: 0}}
    events:
      - &refused {about: StatefulSet/shop/db, reason: FailedCreate, count: 12, message: 'pods "db-0" is forbidden: error looking up service account shop/db: serviceaccount "db" not found'}
    expect: error
    says: [oc -n shop create serviceaccount db]
  - name: the account arrived
    objects:
      - {kind: StatefulSet, metadata: {namespace: shop, name: db}, spec: {replicas: 1}, status: {replicas: 1}}
    events: [*refused]
    expect: recovered
  - name: the wording of OpenShift 3
    paste: |
      Error creating: pods "web-" is forbidden: service account shop/web was not found, retry after the service account is created
    expect: error
  - name: the account is one that the cluster makes
    paste: |
      pods "web-0" is forbidden: error looking up service account shop/default: serviceaccount "default" not found
    expect: error
    says: ['kube-controller-manager']
    never_says: ['create serviceaccount']
