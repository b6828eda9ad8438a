format: 1
id: cloud-credentials-rejected
title: The cloud rejects the cluster's credentials
severity: error
layer: controllers
component: Cloud Credential Operator
explanation: >-
  The root credential in kube-system has expired, was deleted or lacks rights, so no credentials can be made or
  checked for the components. machine-api, ingress, the registry and storage then fail together. A short
  outage of the cloud's API is harmless.
remedy: >-
  Read the cloud's answer with `oc -n openshift-cloud-credential-operator describe credentialsrequests`. Put a valid
  credential with enough rights in the cloud's root Secret, which `oc -n kube-system get secrets` lists. In mint
  mode, the documentation's "Maintaining cloud provider credentials" then has the components' Secrets made again. In
  manual mode there is no root Secret: renew the component's own.
risk: disruptive
references:
  - openshift/cloud-credential-operator pkg/operator/credentialsrequest/status.go
  - openshift/cloud-credential-operator pkg/operator/credentialsrequest/credentialsrequest_controller.go
  - openshift/machine-api-provider-aws pkg/client/client.go
  - openshift/machine-api-provider-gcp pkg/cloud/gcp/actuators/util/gcp_credentials.go
  - openshift/machine-api-operator pkg/controller/vsphere/machine_scope.go
  - openshift/openshift-docs modules/manually-rotating-cloud-creds.adoc
select:
  - objects: CredentialsRequest
    each: conditions
    when: item.status == 'True' && item.type in ['CredentialsProvisionFailure', 'InsufficientCloudCreds']
    evidence:
      - {field: item.message, label: the cloud's answer}
    finding:
      breaks: [operator cloud-credential, "Secret {{ object.spec.secretRef.namespace }}/{{ object.spec.secretRef.name }}"]
  - messages:
      - '\d+ of \d+ credentials requests are failing to sync'
      - 'cloud creds are insufficient to satisfy CredentialsRequest'
      - 'failed to grant creds: [^\n]+'
    channels: statuses
    when: kind != 'CredentialsRequest'
    evidence:
      - label: credentials cannot be provided
  - messages: current credentials insufficient for performing cluster installation
    channels: statuses
    evidence:
      - label: the installer's check of its rights fails
    finding:
      title: The installer's cloud credentials lack rights that it needs
      component: Installer / openshift-installer
      remedy: >-
        Grant the installing account the actions that the installer's warnings list just before this, and run it
        again. Nothing has been created yet.
      risk: disruptive
  - messages:
      - 'AWS was not able to validate the provided access credentials'
      - 'InvalidClientTokenId: The security token included in the request is invalid'
      - 'AADSTS7000(?:215|222): [^.\n]+'
      - 'invalid_grant[\\",: ]+(?:error_description[\\": ]+)?Invalid JWT Signature'
    namespaces: [openshift-machine-api, openshift-cloud-*, openshift-ingress-operator, openshift-image-registry, openshift-cluster-csi-drivers]
    span: 5m
    when: kind != 'CredentialsRequest'
    evidence:
      - label: the cloud refuses the credential
  - messages:
      - 'error getting credentials secret "(?<secret>[\w.-]+)" in namespace "[\w-]+": Secret "[\w.-]+" not found'
      - 'credentials secret [\w-]+/(?<secret>[\w.-]+)(?: not found)?: Secrets? "[\w.-]+" not found'
    namespaces: openshift-machine-api
    span: 5m
    evidence:
      - label: no credential was provided
    finding:
      title: The cloud credential {{ secret }} was never provided, so no Machine can be made
      remedy: >-
        In manual mode, which `oc get cloudcredential cluster -o yaml` shows, make the Secret {{ secret }} in
        openshift-machine-api yourself, with ccoctl where the cloud has it. Otherwise read why the operator has not,
        with `oc -n openshift-cloud-credential-operator describe credentialsrequests`, and check that the MachineSet
        names the right Secret.
      risk: disruptive
finding:
  subject: Cloud credentials
  grace: 10m
  breaks: operator cloud-credential
  variants:
    - when: secret == '' && get('CloudCredential.operator.openshift.io', 'cluster').spec.credentialsMode == 'Manual'
      remedy: >-
        This cluster's credentials are managed by hand, so do not add a root Secret. Check in the cloud that the
        component's own account or role exists and has the rights of its CredentialsRequest, and renew the Secret in
        {{ namespace ?? 'its namespace' }}.
      risk: disruptive

tests:
  - name: the requests and the operator say the same
    objects:
      - kind: CredentialsRequest
        metadata: {name: machine-api, namespace: openshift-cloud-credential-operator}
        spec: {secretRef: {namespace: openshift-machine-api, name: aws-cloud-credentials}}
        status:
          conditions:
            - type: CredentialsProvisionFailure
              status: 'True'
              lastTransitionTime: ago(40m)
              message: 'failed to grant creds: InvalidClientTokenId: The security token included in the request is invalid'
      - kind: CredentialsRequest
        metadata: {name: ingress, namespace: openshift-cloud-credential-operator}
        spec: {secretRef: {namespace: openshift-machine-api, name: aws-cloud-credentials}}
        status:
          conditions:
            - type: CredentialsProvisionFailure
              status: 'True'
              lastTransitionTime: ago(40m)
              message: 'failed to grant creds: InvalidClientTokenId: The security token included in the request is invalid'
      - kind: ClusterOperator
        metadata: {name: cloud-credential}
        status:
          conditions:
            - {type: Degraded, status: 'True', lastTransitionTime: ago(30m), message: '2 of 6 credentials requests are failing to sync.'}
    expect: error
    findings: 1
    cites: [InvalidClientTokenId]
  - name: the credential lacks rights
    objects:
      - kind: CredentialsRequest
        metadata: {name: machine-api, namespace: openshift-cloud-credential-operator}
        spec: {secretRef: {namespace: openshift-machine-api, name: aws-cloud-credentials}}
        status:
          conditions:
            - type: InsufficientCloudCreds
              status: 'True'
              lastTransitionTime: ago(40m)
              message: 'failed to grant creds: InvalidClientTokenId: The security token included in the request is invalid'
    expect: error
  - name: an Azure secret has expired, pasted
    paste: 'AADSTS7000222: The provided client secret keys for app ''lab'' are expired.'
    expect: error
  - name: a GCP key was deleted, pasted
    paste: 'oauth2: cannot fetch token: 400 Bad Request Response: {"error":"invalid_grant","error_description":"Invalid JWT Signature."}'
    expect: error
  - name: a controller is refused by AWS
    logs:
      - container: openshift-machine-api/controllers-1/machine-controller
        lines: ['AuthFailure: AWS was not able to validate the provided access credentials']
        repeat: 20
    expect: warning
  - name: a short outage
    objects:
      - kind: CredentialsRequest
        metadata: {name: machine-api, namespace: openshift-cloud-credential-operator}
        spec: {secretRef: {namespace: openshift-machine-api, name: aws-cloud-credentials}}
        status:
          conditions:
            - type: CredentialsProvisionFailure
              status: 'True'
              lastTransitionTime: ago(2m)
              message: 'failed to grant creds: InvalidClientTokenId: The security token included in the request is invalid'
    expect: info
  - name: it has recovered
    objects:
      - kind: CredentialsRequest
        metadata: {name: machine-api, namespace: openshift-cloud-credential-operator}
        spec: {secretRef: {namespace: openshift-machine-api, name: aws-cloud-credentials}}
        status:
          conditions:
            - type: CredentialsProvisionFailure
              status: 'False'
              lastTransitionTime: ago(40m)
              message: 'failed to grant creds: InvalidClientTokenId: The security token included in the request is invalid'
    expect: quiet
  - name: the Secret was never made
    paste: |
      failed to create scope for machine: error getting credentials secret "gcp-cloud-credentials" in namespace "openshift-machine-api": Secret "gcp-cloud-credentials" not found
    expect: error
  - name: the installer's own check
    paste: |
      FATAL failed to generate asset "Platform Permissions Check": validate AWS credentials: current credentials insufficient for performing cluster installation
    expect: error
  - name: the Secret is missing on AWS
    paste: |
      failed to create aws client: aws credentials secret openshift-machine-api/aws-cloud-credentials: Secret "aws-cloud-credentials" not found not found
    expect: error
    says: ['make the Secret aws-cloud-credentials']
  - name: the Secret is missing on vSphere
    paste: |
      error getting credentials: credentials secret openshift-machine-api/vsphere-cloud-credentials not found: Secret "vsphere-cloud-credentials" not found
    expect: error
    says: ['vsphere-cloud-credentials']
  - name: the installer has no cluster to mend
    paste: |
      level=fatal msg=failed to generate asset "Platform Permissions Check": validate AWS credentials: current credentials insufficient for performing cluster installation
    expect: error
    never_says: ['kube-system']
  - name: a cluster in manual mode has no root Secret
    objects:
      - {apiVersion: operator.openshift.io/v1, kind: CloudCredential, metadata: {name: cluster}, spec: {credentialsMode: Manual}}
    logs:
      - {container: openshift-ingress-operator/ingress-operator-0/ingress-operator, repeat: 20, lines: ['InvalidClientTokenId: The security token included in the request is invalid']}
    expect: warning
    says: [do not add a root Secret]
