format: 1
id: host-provisioning-failed
title: A bare-metal host cannot be inspected, prepared or written
severity: error
explanation: >-
  The agent finds no disk that fits the root device hints, cannot fetch or write the image, or fails a cleaning, RAID
  or firmware step. The host retries with a growing delay, and its Machine never becomes a node.
remedy: >-
  Read the agent's log with `oc -n openshift-machine-api logs deployment/metal3 -c metal3-ramdisk-logs`, and correct
  what it names in the host's spec or hardware.
risk: disruptive
references:
  - metal3-io/baremetal-operator pkg/provisioner/ironic
  - https://github.com/openshift-kni/baremetal-deploy/issues/165
  - https://github.com/metal3-io/baremetal-operator/issues/428

select:
  - objects: BareMetalHost.metal3.io
    let:
      why: object.status.errorMessage
    when: >-
      object.status.errorType.matches('inspection|preparation|provisioning|servicing') && !why.matches('(?i)timeout
      reached|introspection timeout|virtual ?media')
    evidence:
      - {field: object.status.errorMessage, label: why it failed}

finding:
  title: "Host {{ name }} reports {{ object.status.errorType }}: {{ gist(why) }}"
  breaks: [object, 'Machine {{ object.spec.consumerRef.namespace }}/{{ object.spec.consumerRef.name }}']
  variants:
    - when: why.matches('(?i)no suitable device|root device hint|no medium found')
      title: Host {{ name }} has no usable disk that fits its root device hints
      remedy: >-
        Name a disk in spec.rootDeviceHints only if its contents may be lost, since it is overwritten. Take its WWN or
        serial number from status.hardware.storage in `oc -n {{ namespace }} get bmh {{ name }} -o yaml`.
      risk: destructive

tests:
  - name: the hint names a disk that is not there
    objects:
      - apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        metadata: {namespace: openshift-machine-api, name: worker-3}
        spec: {consumerRef: {namespace: openshift-machine-api, name: worker-x2k4p}}
        status: {errorType: provisioning error, errorMessage: "Image provisioning failed: No suitable device was found for deployment using these hints {'name': 's== /dev/sda'}"}
    expect: error
    says: [rootDeviceHints]
  - name: the agent never ran
    objects:
      - {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: openshift-machine-api, name: worker-3}, status: {errorType: provisioning error, errorMessage: Timeout reached while waiting for callback for node 1a}}
    expect: quiet
