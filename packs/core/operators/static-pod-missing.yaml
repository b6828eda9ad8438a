format: 1
id: static-pod-missing
title: A kubelet did not start a control-plane static pod
severity: error
explanation: >-
  The installer wrote the manifest, but the kubelet never started the pod for that revision. The
  control plane is one replica short, and updates stall. It often clears within minutes.
remedy: >-
  Check the manifest in /etc/kubernetes/manifests on the node, and the kubelet's journal with `oc adm node-logs
  {{ node }} -u kubelet`. If the manifest is there and the other masters are Ready, restart the kubelet on this one:
  `oc debug node/{{ node }} -- chroot /host systemctl restart kubelet`.
risk: disruptive
references:
  - openshift/library-go pkg/operator/staticpod/controller/missingstaticpod/missing_static_pod_controller.go

select:
  - messages: 'static pod: "?(?P<pod>[^" ]+)"? in namespace: \S+ for revision: (?P<revision>\d+) on node: "?(?P<node>[^" ]+)"? didn''t show up, waited: \S+'
    channels: statuses
    evidence:
      - {label: the pod never appeared}

finding:
  subject: static pod {{ pod }} on {{ node }}
  title: The kubelet on {{ node }} did not start revision {{ revision }} of {{ pod }}
  grace: 5m
  suspects: node

tests:
  - name: it does not show up
    objects:
      - kind: ClusterOperator
        metadata: {name: kube-scheduler}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(20m)
              message: &missing 'MissingStaticPodControllerDegraded: static pod lifecycle failure - static pod: "openshift-kube-scheduler" in namespace: "openshift-kube-scheduler" for revision: 8 on node: "master-2" didn''t show up, waited: 3m0s'
    expect: error
    says: [node/master-2, revision 8]
  - name: it has cleared
    objects:
      - {kind: ClusterOperator, metadata: {name: kube-scheduler}, status: {conditions: [{type: Degraded, status: "False", message: *missing}]}}
    expect: quiet
  - name: without quotes
    paste: |
      static pod lifecycle failure - static pod: etcd in namespace: openshift-etcd for revision: 14 on node: master-0 didn't show up, waited: 3m0s
    expect: error
