format: 1
name: bare-metal
title: Bare-metal hosts
covers: Hosts whose BMC cannot be used, whose agent never reports, or that cannot be provisioned, and Machines that find no host.
references:
  - metal3-io/baremetal-operator apis/metal3.io/v1alpha1/baremetalhost_types.go

products:
  - name: Metal3
    groups: [metal3.io]
    component: Bare Metal Hardware Provisioning / baremetal-operator
    layer: infrastructure

health:
  # A discovered host has no BMC details, as after an assisted install.
  - kind: BareMetalHost.metal3.io
    field: status.operationalStatus
    healthy: [OK]
    progressing: [delayed, servicing]
    suspended: [detached, discovered]
    failed: [error]
    message: status.errorMessage

edges:
  - {from: BareMetalHost.metal3.io, field: spec.bmc.credentialsName, to: Secret}
  - {from: BareMetalHost.metal3.io, field: spec.preprovisioningNetworkDataName, to: Secret}
  - {from: BareMetalHost.metal3.io, field: spec.userData.name, to: Secret}
  - {from: BareMetalHost.metal3.io, field: metadata.name, to: PreprovisioningImage.metal3.io, optional: true}

dependencies:
  - {from: BareMetalHost.metal3.io, on: Deployment, name: metal3}
