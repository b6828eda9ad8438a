format: 1
id: oadp-application-invalid
title: The OADP operator rejects its DataProtectionApplication
severity: error
explanation: >-
  The operator deploys Velero and its locations only from a valid DataProtectionApplication. Until then nothing
  is installed, or the earlier settings stay in force. An update of OADP can make a setting invalid.
remedy: Correct what the message names with `oc -n {{ namespace }} edit dataprotectionapplication {{ name }}`.
risk: disruptive
references:
  - openshift/oadp-operator internal/controller/validator.go
  - openshift/oadp-operator internal/controller/bsl.go

select:
  - objects: DataProtectionApplication.oadp.openshift.io
    each: conditions
    when: item.type == 'Reconciled' && item.status == 'False' && !message.contains('the object has been modified')
    evidence:
      - {field: item.message, label: the operator's objection}

finding:
  title: "OADP rejects DataProtectionApplication {{ name }}: {{ message }}"
  breaks: [object, 'Deployment {{ namespace }}/velero']
  variants:
    - when: message.matches('(?i)secret')
      remedy: >-
        Create the Secret that the location names in {{ namespace }}, by default `cloud-credentials` with the
        key `cloud`, in the provider's file format.
      risk: disruptive
    - when: message.contains('prefix')
      remedy: >-
        Give the location an `objectStorage.prefix`, or set `spec.backupImages` to false. A new prefix hides the
        backups that were made without one.
      risk: disruptive

tests:
  - name: a location has no prefix
    objects:
      - {apiVersion: oadp.openshift.io/v1alpha1, kind: DataProtectionApplication, metadata: &dpa {name: dpa, namespace: openshift-adp}, status: {conditions: [{type: Reconciled, status: 'False', reason: Error, lastTransitionTime: ago(1h), message: prefix for AWS backupstoragelocation object storage cannot be empty. It is required for backing up images}]}}
    expect: error
    says: [backupImages]
  - name: it is reconciled
    objects:
      - {apiVersion: oadp.openshift.io/v1alpha1, kind: DataProtectionApplication, metadata: *dpa, status: {conditions: [{type: Reconciled, status: 'True', reason: Complete}]}}
    expect: quiet
