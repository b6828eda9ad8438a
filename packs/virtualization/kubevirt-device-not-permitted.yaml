format: 1
id: kubevirt-device-not-permitted
title: A virtual machine asks for a host device that is not permitted
severity: error
explanation: >-
  A GPU or other host device may be given to a guest only if the cluster lists it under the same resource name.
  Until then no launcher pod is created.
remedy: >-
  Add the device to `spec.permittedHostDevices` of the HyperConverged resource, or correct the machine's
  `deviceName`. An edit of the KubeVirt resource itself is undone by the operator.
risk: disruptive
references:
  - kubevirt/kubevirt pkg/virt-controller/services/renderresources.go

select:
  - messages: (?:GPU|HostDevice) (?<device>\S+) is not permitted in permittedHostDevices
    channels: [events, statuses]
    evidence:
      - {capture: device, label: the cluster does not list this}

finding:
  subject: Device {{ device }}
  title: "Device {{ device }} is not permitted, so {{ name == '' ? 'a virtual machine' : 'virtual machine ' + name }} cannot start"
  breaks: object

tests:
  - name: a GPU is not listed
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {conditions: [{type: Synchronized, status: 'False', message: &denied 'failed to render launch manifest: GPU nvidia.com/A10 is not permitted in permittedHostDevices configuration'}]}}
    expect: error
    subject: Device nvidia.com/A10
  - name: it was listed since
    events:
      - {about: VirtualMachineInstance.kubevirt.io/shop/db, reason: FailedCreate, message: *denied, count: 9, from: 2h, until: 1h}
    expect: recovered
