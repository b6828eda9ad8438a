format: 1
id: mesh-proxy-without-istiod
title: A mesh proxy gets no certificate or configuration from istiod
severity: error
role: symptom
explanation: >-
  A new proxy stays unready until istiod has signed its certificate and sent its configuration, and an old one fails
  once its certificate expires. Either istiod is down or blocked on port 15012, or the two do not trust each other. It
  is harmless for the seconds in which a pod starts.
remedy: >-
  Check that istiod is ready with `oc get pods -A -l app=istiod`, that {{ namespace ?? 'the namespace' }} belongs to
  its mesh, and that no NetworkPolicy blocks port 15012.
risk: read-only
references:
  - istio/istio pilot/cmd/pilot-agent/status/ready/probe.go
  - istio/istio security/pkg/nodeagent/sds/sdsservice.go
  - https://github.com/istio/istio/issues/55029
  - https://github.com/istio/istio/issues/43841

select:
  - messages:
      - '(?:failed to warm certificate|failed to sign CSR): (?P<why>.*)'
      - 'Envoy proxy is NOT ready: (?P<why>config not received.*)'
    channels: logs
    containers: istio-proxy
    keyed_by: []
    recovered_by: Envoy proxy is ready|generated new workload certificate
    let:
      istiod: objects('Deployment').filter(it, it.metadata.labels.app == 'istiod' && it.status.readyReplicas == 0)[0].metadata
    evidence:
      - label: istiod does not serve this proxy

finding:
  title: "The proxy of {{ workload ?? 'a pod' }} is not served by istiod: {{ gist(why) }}"
  breaks: workload
  suspects: Deployment {{ istiod.namespace }}/{{ istiod.name }}
  variants:
    - when: why.matches('x509|Unauthenticated')
      refines: true
      role: cause
      remedy: >-
        Read why in istiod's log, and compare the ConfigMap istio-ca-root-cert in {{ namespace ?? 'the namespace' }}
        with istiod's CA: a second mesh may be overwriting it. If the CA was replaced, restart the pods with `oc -n
        {{ namespace }} rollout restart {{ resource }}`.
      risk: disruptive

tests:
  - name: istiod is down
    objects:
      - {kind: Deployment, metadata: {namespace: istio-system, name: istiod, labels: {app: istiod}}, status: {readyReplicas: 0}}
    logs:
      - container: shop/web-0/istio-proxy
        lines: [&down 'warn sds failed to warm certificate: failed to generate workload certificate: create certificate: rpc error: code = Unavailable desc = dial tcp 172.30.1.9:15012: connect: connection refused']
        repeat: 20
    expect: warning
  - name: it then became ready
    logs:
      - {container: shop/web-0/istio-proxy, lines: [*down], repeat: 20, until: 3m}
      - {container: shop/web-0/istio-proxy, lines: [info Envoy proxy is ready], from: 2m}
    expect: recovered
