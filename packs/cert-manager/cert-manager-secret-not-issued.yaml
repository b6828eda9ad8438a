format: 1
id: cert-manager-secret-not-issued
title: A pod waits for a Secret that cert-manager has not issued
severity: error
explanation: >-
  cert-manager creates a Certificate's Secret only once it has been issued, and a pod that mounts it cannot start
  until then. The fault is in the issuance, so a Secret made by hand only hides it. It is harmless for the first
  minutes.
remedy: >-
  Follow the issuance down with `oc -n {{ namespace }} describe certificates,certificaterequests,orders,challenges`.
  The pod starts by itself once the Secret exists.
risk: read-only
references:
  - cert-manager/cert-manager pkg/controller/certificates/issuing

select:
  - objects: Pod
    let:
      certificate: >-
        object.status.phase != 'Pending' ? null : objects('Certificate.cert-manager.io', namespace).filter(it,
        it.condition('Ready').reason == 'DoesNotExist' && object.spec.volumes.exists(volume, volume.secret.secretName
        == it.spec.secretName && !volume.secret.optional))[0]
    when: certificate.spec.secretName != '' && node != ''
    evidence:
      - {field: certificate.spec.secretName, label: the pod mounts this Secret}
      - {field: "certificate.condition('Ready').message", label: which has not been issued}

finding:
  title: "{{ workload }} waits for Secret {{ certificate.spec.secretName }}, which cert-manager has not issued"
  since: object.metadata.creationTimestamp
  grace: 10m
  breaks: [object, workload, "Secret {{ namespace }}/{{ certificate.spec.secretName }}"]
  suspects: Certificate.cert-manager.io {{ namespace }}/{{ certificate.metadata.name }}

tests:
  - name: the first issuance has not finished
    objects:
      - &certificate
        apiVersion: cert-manager.io/v1
        kind: Certificate
        metadata: {namespace: shop, name: web}
        spec: {secretName: web-tls}
        status: {conditions: [{type: Ready, status: 'False', reason: DoesNotExist, message: Issuing certificate as Secret does not exist}]}
      - kind: Pod
        metadata: {namespace: shop, name: web-0, creationTimestamp: ago(1h)}
        spec: {nodeName: worker-0, volumes: [{name: tls, secret: {secretName: web-tls}}]}
        status: {phase: Pending}
    expect: error
    says: [Secret web-tls]
  - name: the pod can do without it
    objects:
      - *certificate
      - kind: Pod
        metadata: {namespace: shop, name: web-0, creationTimestamp: ago(1h)}
        spec: {nodeName: worker-0, volumes: [{name: tls, secret: {secretName: web-tls, optional: true}}]}
        status: {phase: Pending}
    expect: quiet
