format: 1
id: router-certs-invalid
title: The routers' certificate does not do for the OAuth route
severity: error
layer: ingress
component: Networking / router
explanation: >-
  The OAuth server presents the routers' default certificate, and the authentication operator checks that
  it is whole, trusted and valid for the OAuth host. A custom certificate without its intermediates, its
  CA or the apps wildcard takes down logins and the console. During an install the certificate is missing
  until the ingress operator has run.
remedy: >-
  Give the Secret that `oc -n openshift-ingress-operator get ingresscontroller default -o jsonpath='{.spec.defaultCertificate}'`
  names a certificate for the apps wildcard, followed by its intermediates and root. Add that root to the
  bundle that `oc get proxy cluster -o yaml` names as trustedCA.
risk: disruptive
references:
  - openshift/cluster-authentication-operator pkg/controllers/routercerts/controller.go
  - openshift/openshift-docs modules/customize-certificates-replace-default-router.adoc

select:
  - messages: 'RouterCertsDegraded: (?:secret/\S+ -n \S+ )?(?P<error>(?:certificate could not validate route hostname (?P<host>[\w.-]+))?.+)'
    channels: [statuses]
    keyed_by: []
    when: kind != 'ClusterVersion'
    evidence:
      - {capture: error, label: the authentication operator rejects the certificate}

finding:
  subject: the routers' default certificate
  title: The routers' certificate does not do for {{ host ?? 'the OAuth route' }}
  breaks: [operator authentication, operator console, "address {{ host }}"]
  variants:
    - when: error.matches('not found|could (?:not )?be retrieved|is empty')
      title: The ingress operator has not published the routers' certificate
      role: symptom
      grace: 20m
      breaks: operator authentication
      suspects: operator ingress
      remedy: >-
        Check that the ingress operator runs, and that the default certificate that it is given exists:
        `oc -n openshift-ingress-operator get pods,ingresscontrollers`, `oc -n openshift-ingress get secrets`.
      risk: read-only
    - when: error.contains('has expired')
      role: symptom
      breaks: operator authentication

tests:
  - name: a custom certificate without its CA
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'RouterCertsDegraded: secret/v4-0-config-system-router-certs.spec.data[apps.example.com] -n openshift-authentication: certificate could not validate route hostname oauth-openshift.apps.example.com: x509: certificate signed by unknown authority'
    expect: error
    says: [oauth-openshift.apps.example.com]
  - name: an install, before ingress exists
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(6m)
              message: 'RouterCertsDegraded: secret/v4-0-config-system-router-certs -n openshift-authentication: could not be retrieved: secret "v4-0-config-system-router-certs" not found'
    expect: info
  - name: the condition has cleared
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: "False"
              lastTransitionTime: ago(40m)
              message: 'RouterCertsDegraded: secret/v4-0-config-system-router-certs.spec.data[apps.example.com] -n openshift-authentication: certificate could not validate route hostname oauth-openshift.apps.example.com: x509: certificate signed by unknown authority'
    expect: quiet
  - name: from 4.10 it looks for two Secrets
    paste: |
      RouterCertsDegraded: neither the custom secret/v4-0-config-system-router-certs -n openshift-authentication or default secret/v4-0-config-system-custom-router-certs -n openshift-authentication could be retrieved: context deadline exceeded
    expect: error
    says: ['has not published']
