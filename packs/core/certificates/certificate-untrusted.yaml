format: 1
id: certificate-untrusted
title: A server's certificate is signed by a CA that its client does not trust
severity: error
explanation: >-
  The client's trust bundle lacks the server's CA, or the server leaves out its intermediates, or a proxy
  re-signs the traffic. Whatever needs that server fails. It is harmless for a short while after a CA is
  rotated, and when the API server turns away a stray client.
remedy: >-
  See who signed it with `openssl s_client -showcerts -connect {{ host }}:{{ port ?? '443' }} </dev/null`. Have
  the server send its whole chain, and add the CA to the ConfigMap in openshift-config that
  `oc get proxy cluster -o yaml` names as trustedCA.
risk: disruptive
references:
  - https://github.com/openshift/cluster-authentication-operator/issues/134
  - golang/go src/crypto/x509/verify.go
  - openshift/openshift-docs modules/customize-certificates-replace-default-router.adoc

select:
  - messages: '(?:https://(?P<host>[\w.-]+)(?::(?P<port>\d+))?\S* [\w :]*?)?(?P<error>x509: certificate signed by unknown authority)'
    keyed_by: host
    let:
      own: get('Infrastructure', 'cluster').status.apiServerURL
      isAddOn: >-
        namespace != '' ? !isPlatform(namespace)
        : object.apiVersion.contains('/') && !object.apiVersion.contains('openshift.io/')
    count: 5
    span: 5m
    # Other checks report these with the webhook, the registry or the provider that they concern.
    unless: [failed calling webhook, conversion webhook for, pinging container registry, RouterCertsDegraded, failed to apply IDP, AuthenticationError, Error authenticating,
      Unable to authenticate the request, TLS handshake error]
    evidence:
      - label: the client does not trust the server's CA

finding:
  subject: "{{ host }}"
  title: "{{ workload ?? 'A client' }} does not trust the certificate of {{ host ?? 'a server' }}"
  suspects: address {{ host }}
  variants:
    - when: host.matches(r'\.svc(\.|$)')
      suspects: operator service-ca
      remedy: >-
        Restart both ends, so that they load the current service CA, starting with `oc -n {{ namespace }} rollout
        restart {{ resource }}`. If that does not help, check that the client reads the injected service CA bundle,
        and that the server uses the Secret that its Service's annotation names.
      risk: disruptive
    - when: >-
        host.startsWith('api.') && (own != '' ? !own.contains('//' + host + ':') : isAddOn)
      remedy: >-
        If {{ host }} is another cluster's API, its certificate has changed or was never trusted here. See who signed
        it with `openssl s_client -showcerts -connect {{ host }}:{{ port ?? '6443' }} </dev/null`, and put that CA in
        the kubeconfig or Secret with which {{ workload ?? 'the client' }} connects.
      risk: disruptive
    - when: host.startsWith('api.') || host.startsWith('api-int.')
      remedy: >-
        Make sure that the load balancer passes TLS through, that the kubeconfig belongs to this cluster, and that
        no entry of namedCertificates in `oc get apiserver cluster -o yaml` covers the api-int name.
      risk: disruptive

tests:
  - name: the cloud API is behind a proxy that re-signs
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-api}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'Post "https://compute.example.com/v2/servers": tls: failed to verify certificate: x509: certificate signed by unknown authority'
    expect: error
    subject: compute.example.com
    says: ["compute.example.com:443"]
  - name: a service, in the older wording
    logs:
      - {container: shop/web-0/web, repeat: 30, lines: &service ['Get https://db.shop.svc:8443/health: x509: certificate signed by unknown authority']}
    expect: warning
    says: [service CA]
  - name: a short while after a rotation
    logs:
      - {container: shop/web-0/web, repeat: 30, from: 3m, until: 1m, lines: *service}
      - {container: shop/web-0/web, from: 1h, lines: [started]}
    expect: recovered
  - name: a stray client
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-master-0/kube-apiserver, repeat: 30, lines: ['"Unable to authenticate the request" err="x509: certificate signed by unknown authority"']}
    expect: quiet
  - name: another cluster's API
    objects:
      - {kind: Infrastructure, metadata: {name: cluster}, status: {apiServerURL: 'https://api.edge.example.com:6443'}}
    logs:
      - {container: agent/agent-0/agent, repeat: 30, lines: ['Get "https://api.central.example.com:6443/apis": x509: certificate signed by unknown authority']}
    expect: warning
    says: [another cluster's API]
    never_says: [load balancer]
  - name: an add-on's cluster-wide resource names an API, and this cluster's own is unknown
    objects:
      - apiVersion: agents.example.com/v1
        kind: Agent
        metadata: {name: agent}
        status:
          conditions:
            - {type: Degraded, status: 'True', lastTransitionTime: ago(40m), message: 'Get "https://api.central.example.com:6443/apis": x509: certificate signed by unknown authority'}
    expect: error
    says: [another cluster's API]
