format: 1
id: host-bmc-unusable
title: A bare-metal host's management controller cannot be used
severity: error
explanation: >-
  Ironic cannot reach or log in to the host's BMC, so it cannot power, inspect or provision the host. A host that
  already runs a node keeps running, but cannot be fenced or rebooted by the cluster.
remedy: >-
  Check spec.bmc.address in `oc -n {{ namespace }} get bmh {{ name }} -o yaml`, with its scheme and system path, and
  that the control plane's nodes can reach it. Do not delete a provisioned host to start over: that wipes it.
risk: read-only
references:
  - metal3-io/baremetal-operator apis/metal3.io/v1alpha1/baremetalhost_types.go
  - openstack/ironic ironic/conductor/verify.py
  - https://github.com/operate-first/support/issues/1027

select:
  - objects: BareMetalHost.metal3.io
    let:
      why: object.status.errorMessage
    when: object.status.errorType.matches('registration error|power management error') && object.status.operationalStatus != 'detached'
    evidence:
      - {field: object.status.errorMessage, label: why the BMC cannot be used}

finding:
  title: "The BMC of host {{ name }} cannot be used: {{ gist(why) }}"
  breaks: object
  variants:
    - when: object.status.provisioning.state.endsWith('provisioned')
      severity: warning
    - when: "!object.status.provisioning.state.endsWith('provisioned')"
      breaks: [object, 'Machine {{ object.spec.consumerRef.namespace }}/{{ object.spec.consumerRef.name }}']
    - when: why.matches('(?i)certificate.verify|SSLError')
      remedy: >-
        Give the BMC a certificate that Ironic trusts. Or, on a management network that you trust, set
        spec.bmc.disableCertificateVerification with `oc -n {{ namespace }} edit bmh {{ name }}`.
      risk: disruptive
    - when: why.matches(r'(?i)\b40[13]\b|unauthorized|authenticat|credentials|password')
      remedy: >-
        Put a working username and password, without a trailing newline, in Secret
        {{ object.spec.bmc.credentialsName }} in {{ namespace }}. Check that failed logins have not locked the BMC's
        account.
      risk: disruptive
    - when: why.matches('MAC address .* conflicts')
      title: Host {{ name }} has the boot MAC address of another host
      remedy: Compare spec.bootMACAddress of the hosts in `oc get bmh -A -o yaml`, and correct the new one.
      risk: disruptive

tests:
  - name: a new host's password is wrong
    objects:
      - apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        metadata: {namespace: openshift-machine-api, name: worker-3}
        spec: {bmc: {credentialsName: worker-3-bmc}, consumerRef: {namespace: openshift-machine-api, name: worker-x2k4p}}
        status: {operationalStatus: error, errorType: registration error, provisioning: {state: registering}, errorMessage: 'Failed to get power state for node 1a. Error: HTTP GET https://192.0.2.9/redfish/v1/Systems/1 returned code 401.'}
    expect: error
    says: [worker-3-bmc]
  - name: a running host
    objects:
      - {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: openshift-machine-api, name: master-0}, status: {errorType: power management error, provisioning: {state: externally provisioned}, errorMessage: 'IPMI call failed: power status.'}}
    expect: warning
  - name: a host without a BMC
    objects:
      - {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: openshift-machine-api, name: master-0}, status: {operationalStatus: discovered, provisioning: {state: unmanaged}, errorMessage: ''}}
    expect: quiet
