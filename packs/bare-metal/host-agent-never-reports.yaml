format: 1
id: host-agent-never-reports
title: A bare-metal host does not boot the agent, or the agent cannot call back
severity: error
explanation: >-
  To inspect, clean or provision a host, Ironic boots an agent on it and waits for its call. A timeout means that the
  host did not boot from the network or the virtual media, got no address, or cannot reach Ironic.
remedy: >-
  Watch the host's console while it retries. Check its bootMACAddress and bootMode, DHCP or its preprovisioning
  network data, and that the host and its BMC reach the control plane on ports 6180, 6183, 6385 and 5050.
risk: read-only
references:
  - openstack/ironic ironic/conductor/utils.py
  - openstack/ironic ironic/drivers/modules/redfish/boot.py
  - https://github.com/metal3-io/baremetal-operator/issues/1472

select:
  - objects: BareMetalHost.metal3.io
    let:
      why: object.status.errorMessage
    when: >-
      object.status.errorType.matches('inspection|preparation|provisioning') && why.matches('(?i)timeout
      reached|introspection timeout|virtual ?media')
    evidence:
      - {field: object.status.errorMessage, label: the agent never ran or reported}

finding:
  title: "Host {{ name }} does not start Ironic's agent: {{ gist(why) }}"
  breaks: [object, 'Machine {{ object.spec.consumerRef.namespace }}/{{ object.spec.consumerRef.name }}']
  suspects: Deployment openshift-machine-api/metal3
  variants:
    - when: why.matches('(?i)virtual ?media')
      title: "The BMC of host {{ name }} cannot attach the boot image: {{ gist(why) }}"
      remedy: >-
        Check that the BMC's firmware and licence support virtual media, that no other image is attached, and that the
        BMC reaches the image's address on port 6180 or 6183.
      risk: disruptive

tests:
  - name: inspection times out
    objects:
      - apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        metadata: {namespace: openshift-machine-api, name: worker-3}
        spec: {consumerRef: {namespace: openshift-machine-api, name: worker-x2k4p}}
        status: {errorType: inspection error, errorMessage: timeout reached while inspecting the node}
    expect: error
  - name: it is being inspected
    objects:
      - {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: openshift-machine-api, name: worker-3}, status: {provisioning: {state: inspecting}, errorMessage: ''}}
    expect: quiet
