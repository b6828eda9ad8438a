tests:
  - name: hosts that run, stand by, or have no BMC
    objects:
      - apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        metadata: {namespace: openshift-machine-api, name: master-0, creationTimestamp: ago(9d)}
        spec: {online: true, externallyProvisioned: true, bmc: {address: 'redfish-virtualmedia://192.0.2.9/redfish/v1/Systems/1', credentialsName: master-0-bmc}}
        status: {operationalStatus: OK, errorCount: 0, errorMessage: '', poweredOn: true, provisioning: {state: externally provisioned}}
      - apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        metadata: {namespace: openshift-machine-api, name: spare-0, creationTimestamp: ago(9d)}
        spec: {online: false}
        status: {operationalStatus: OK, errorCount: 0, errorMessage: '', poweredOn: false, provisioning: {state: available}}
      - apiVersion: metal3.io/v1alpha1
        kind: BareMetalHost
        metadata: {namespace: openshift-machine-api, name: worker-0, creationTimestamp: ago(9d)}
        spec: {online: true, bmc: {address: '', credentialsName: ''}}
        status: {operationalStatus: discovered, errorCount: 0, errorMessage: '', poweredOn: true, provisioning: {state: unmanaged}}
      - apiVersion: metal3.io/v1alpha1
        kind: HostFirmwareSettings
        metadata: {namespace: openshift-machine-api, name: master-0, creationTimestamp: ago(9d)}
        status: {conditions: [{type: ChangeDetected, status: 'False', reason: Success}, {type: Valid, status: 'True', reason: Success}]}
      - apiVersion: metal3.io/v1alpha1
        kind: PreprovisioningImage
        metadata: {namespace: openshift-machine-api, name: spare-0, creationTimestamp: ago(9d)}
        status: {conditions: [{type: Ready, status: 'True', reason: ImageSuccess}, {type: Error, status: 'False', reason: ImageSuccess}]}
