format: 1
id: serving-cert-secret-missing
title: Pods wait for a Secret, such as a serving certificate, that does not exist
severity: error
explanation: >-
  A pod cannot start until every Secret that it mounts exists. The service-ca operator makes the serving
  certificates that Services ask for, so when it is down, pods wait in many namespaces at once. Other
  Secrets come from an operator or an administrator. It is harmless in the first minutes of an install or
  a roll-out.
remedy: >-
  Create the Secret {{ secret }} again, or fix the operator that makes it. This shows who waits for it:
  `oc -n {{ namespace }} get events --field-selector reason=FailedMount`.
risk: disruptive
references:
  - kubernetes/kubernetes pkg/volume/util/operationexecutor/operation_generator.go
  - openshift/service-ca-operator pkg/controller/servingcert/controller/secret_creating_controller.go
reads: [Service, Secret]

select:
  - messages: 'MountVolume\.SetUp failed for volume "[^"]+"[^:]*: secrets? "(?P<secret>[\w.-]+)" not found'
    channels: [events]
    let:
      services: >-
        objects('Service', namespace).filter(s,
          s.metadata.annotations['service.beta.openshift.io/serving-cert-secret-name'] == secret
          || s.metadata.annotations['service.alpha.openshift.io/serving-cert-secret-name'] == secret)
    when: "!has(get('Secret', namespace, secret).metadata) && !isAbsent('Pod', namespace, name)"
    evidence:
      - label: the pod waits for this Secret

finding:
  subject: Secret {{ namespace }}/{{ secret }}
  title: "{{ workload ?? 'A pod' }} cannot start, because the Secret {{ secret }} does not exist"
  grace: 5m
  # Whoever should have made it may say why it has not.
  suspects: Secret {{ namespace }}/{{ secret }}
  variants:
    - when: size(services) > 0
      subject: serving certificates
      title: service-ca has not issued the serving certificate {{ namespace }}/{{ secret }}, so {{ workload }} cannot start
      role: symptom
      layer: services
      component: service-ca
      suspects: operator service-ca
      remedy: >-
        Check that the service-ca controller runs, with `oc -n openshift-service-ca get pods`. It gives up on a
        Service after ten failures, and notes the last in `oc -n {{ namespace }} get service
        {{ services[0].metadata.name }} -o yaml`. Once that is mended, have it try again: `oc -n {{ namespace }}
        annotate service {{ services[0].metadata.name }}
        service.beta.openshift.io/serving-cert-generation-error-num-
        service.alpha.openshift.io/serving-cert-generation-error-num-`.
      risk: disruptive
    - when: secret.contains('credentials')
      role: symptom
      suspects: operator cloud-credential

tests:
  - name: service-ca has not issued it
    objects:
      - &waiting {kind: Pod, metadata: {namespace: shop, name: web-0, creationTimestamp: ago(30m)}, status: {phase: Pending}}
      - {kind: Service, metadata: {namespace: shop, name: web, annotations: {service.beta.openshift.io/serving-cert-secret-name: web-tls}}}
    events: &events
      - {about: Pod/shop/web-0, reason: FailedMount, count: 20, message: 'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found'}
    expect: error
    says: [get service web]
  - name: no Service asks for it
    objects: [*waiting]
    events: *events
    expect: error
    subject: Secret shop/web-tls
  - name: the Secret has arrived
    objects: [*waiting, {kind: Secret, metadata: {namespace: shop, name: web-tls}}]
    events: *events
    expect: quiet
  - name: the count of failures is what stops service-ca
    objects:
      - {kind: Service, metadata: {namespace: shop, name: web, annotations: {service.beta.openshift.io/serving-cert-secret-name: web-tls}}}
    events:
      - {about: Pod/shop/web-0, reason: FailedMount, count: 15, message: 'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found'}
    expect: warning
    says: [annotate service web service.beta.openshift.io/serving-cert-generation-error-num-]
