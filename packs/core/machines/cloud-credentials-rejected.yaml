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
  Read the cloud's answer with `oc -n openshift-cloud-credential-operator describe credentialsrequests`. Put a
  valid credential with enough rights in the cloud's root Secret, which `oc -n kube-system get secrets` lists.
risk: disruptive
references:
  - openshift/cloud-credential-operator pkg/operator/credentialsrequest/status.go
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
      - current credentials insufficient for performing cluster installation
    channels: statuses
    when: kind != 'CredentialsRequest'
    evidence:
      - label: credentials cannot be provided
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
  - messages: 'error getting credentials secret "(?<secret>[\w.-]+)" in namespace "[\w-]+": Secret "[\w.-]+" not found'
    namespaces: openshift-machine-api
    span: 5m
    evidence:
      - label: no credential was provided
    finding:
      title: The cloud credential {{ secret }} was never provided, so no Machine can be made
finding:
  subject: Cloud credentials
  grace: 10m
  breaks: operator cloud-credential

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
