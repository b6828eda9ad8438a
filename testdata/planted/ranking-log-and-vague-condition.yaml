name: an operator degrades just as it begins to log a known error
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: dns}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(8m)
          message: >-
            Sync failed
logs:
  - {container: openshift-dns-operator/dns-operator-1/dns-operator, lines: ['E0101 00:00:00.000000 1 reflector.go:150] daemonsets.apps is forbidden: User "system:serviceaccount:openshift-dns-operator:dns-operator" cannot list resource "daemonsets" in API group "apps" at the cluster scope'], repeat: 30, from: 10m}
first: rbac-denied
culprit: dns
proof: cannot list resource
explains: [operator-degraded]
