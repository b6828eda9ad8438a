format: 1
id: apiserver-cannot-reach-etcd
title: An API server cannot connect to etcd
severity: error
role: symptom
layer: etcd
component: Etcd
explanation: >-
  An API server that reaches no etcd member stays unready or crashes, so etcd or the path to it is
  to blame. It is harmless while the server is ready: one member is away in each etcd roll-out, and
  cancelled handshakes are logged all the time.
remedy: >-
  Check the members with `oc -n openshift-etcd get pods -l app=etcd -o wide`, or with
  `sudo crictl ps -a --name etcd` on a control plane node. Check that port 2379 is open between nodes.
risk: read-only
references:
  - https://github.com/openshift/installer/issues/3579
  - google.golang.org/grpc/clientconn.go
  - google.golang.org/grpc/resolver/resolver.go
select:
  - messages:
      - 'addrConn\.resetTransport failed to create client transport: .*dial tcp (?<member>\S+:2379): [a-z/: ]+'
      - 'addrConn\.createTransport failed to connect to \{\s*(?:"?Addr"?: ")?(?:https://)?(?<member>[^\s"]+:2379).*(?:connection refused|i/o timeout|no route to host|no such host|context deadline exceeded|x509: [a-z ]+|tls: [a-z ]+)'
      # From 4.12 to 4.15 the address fills several lines, and the error follows the last.
      - '\}\. Err: connection error: desc = "transport: Error while dialing:? dial tcp (?<member>\S+:2379): (?:connect: )?(?:connection refused|i/o timeout|no route to host)'
    namespaces: [openshift-kube-apiserver, openshift-apiserver, openshift-oauth-apiserver]
    when: object.condition('Ready').status != 'True'
    evidence:
      - label: the connection to this member fails
finding:
  subject: etcd
  title: An API server cannot connect to etcd at {{ member }}
  grace: 5m
  suspects: [operator etcd, 'address {{ member }}']
tests:
  - name: an unready server is refused
    objects:
      - {kind: Pod, metadata: {namespace: openshift-apiserver, name: apiserver-0}, status: {conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]}}
    logs:
      - &refused
        container: openshift-apiserver/apiserver-0/openshift-apiserver
        lines: ['grpc: addrConn.createTransport failed to connect to {Addr: "192.0.2.6:2379", ServerName: "192.0.2.6:2379", }. Err: connection error: desc = "transport: Error while dialing: dial tcp 192.0.2.6:2379: connect: connection refused"']
        repeat: 40
    expect: error
    says: ['192.0.2.6:2379']
  - name: an older wording
    paste: 'W0615 11:00:00.000000 1 clientconn.go:1120] grpc: addrConn.createTransport failed to connect to {https://192.0.2.6:2379 0  <nil>}. Err :connection error: desc = "transport: Error while dialing dial tcp 192.0.2.6:2379: i/o timeout". Reconnecting...'
    expect: error
  - name: the server is ready on the other members
    objects:
      - {kind: Pod, metadata: {namespace: openshift-apiserver, name: apiserver-0}, status: {conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}]}}
    logs: [*refused]
    expect: quiet
  - name: the wording of older gRPC
    paste: |
      grpc: addrConn.resetTransport failed to create client transport: connection error: desc = "transport: dial tcp 10.0.0.2:2379: getsockopt: connection refused"
    expect: error
  - name: the address is spread over several lines
    paste: |
      W0301 10:00:00.000000 16 logging.go:59] [core] [Channel #4 SubChannel #5] grpc: addrConn.createTransport failed to connect to {
        "Addr": "192.0.2.11:2379",
        "ServerName": "192.0.2.11",
        "Metadata": null
      }. Err: connection error: desc = "transport: Error while dialing dial tcp 192.0.2.11:2379: connect: connection refused"
    expect: error
    says: ['192.0.2.11:2379']
