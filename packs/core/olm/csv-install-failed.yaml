format: 1
id: csv-install-failed
title: An operator's deployment does not come up
severity: error
role: symptom
component: OLM
explanation: >-
  OLM could not create an operator's Deployment, or that does not become available. The
  ClusterServiceVersion fails and is tried again every five minutes, and an earlier version stays
  Replacing. The cause is at the end of the message, or in the Deployment's pods. It is a warning for
  the first half hour, and harmless for the minutes in which a node is drained or an image is pulled.
remedy: >-
  See why the pods are not ready with `oc -n {{ namespace }} describe deployment {{ deployment }}` and
  `oc -n {{ namespace }} logs deployment/{{ deployment }} --all-containers`. OLM finishes the install by itself once they are.
risk: read-only
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/install/deployment.go
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/olm/operator.go
  - openshift/openshift-docs modules/olm-refresh-subs.adoc

select:
  - objects: ClusterServiceVersion
    let:
      deployment: firstOf(message.extract(r'[Dd]eployment(?:\.apps)? "?([a-z0-9.-]+)"? (?:to become|not|is invalid|exceeded)'), object.spec.install.spec.deployments[0].name)
      # Each new try moves the status's own time, so the history tells when the trouble began.
      successes: object.status.conditions.filter(entry, entry.phase == 'Succeeded')
      troubles: object.status.conditions.filter(entry, entry.lastTransitionTime > successes[size(successes) - 1].lastTransitionTime)
      began: firstOf(troubles[0].lastTransitionTime, object.status.lastTransitionTime)
      gaveUp: object.status.phase == 'Failed' && !message.matches('(?i)install timeout|waiting for deployment|progress deadline')
    when: >-
      (object.status.phase in ['Failed', 'Installing', 'InstallReady'] || reason == 'NeedsReinstall') &&
      !(reason in ['Copied', 'RequirementsNotMet', 'TooManyOperatorGroups', 'NoOperatorGroup', 'UnsupportedOperatorGroup', 'NoTargetNamespaces']) &&
      !('olm.copiedFrom' in object.metadata.labels)
    evidence:
      - {field: object.status.message, label: 'why {{ name }} is not installed'}
      - {field: object.status.phase, label: its phase}
    finding:
      subject: ClusterServiceVersion {{ namespace }}/{{ name }}
      title: Operator {{ name }} is stuck, because {{ deployment ?? 'its Deployment' }} does not come up
      since: began
      grace: 5m
      breaks: [object, "operator {{ object.metadata.labels['olm.clusteroperator.name'] }}"]
      suspects: Deployment {{ namespace }}/{{ deployment }}
      variants:
        - when: reason.endsWith('OwnerConflict')
          title: Operator {{ name }} provides an API that another installed operator owns
          role: cause
          remedy: >-
            A reinstall would meet the same conflict. Find the other operator in `oc get csv -A -l '!olm.copiedFrom'`,
            and decide which of the two should watch these namespaces.
          risk: read-only
        # The platform installs this one without a Subscription.
        - when: gaveUp && namespace == 'openshift-operator-lifecycle-manager'
          remedy: >-
            This operator is part of the platform, so do not reinstall it. Read each try with `oc -n {{ namespace }}
            describe csv {{ name }}`, and the errors in `oc -n {{ namespace }} logs deployment/olm-operator`.
          risk: read-only
        - when: >-
            gaveUp && objects('CatalogSource').exists(c, c.metadata.namespace in [namespace, 'openshift-marketplace']
            && c.status.connectionState.lastObservedState == 'TRANSIENT_FAILURE')
          remedy: >-
            Do not reinstall the operator yet: a catalog in its reach is down, so OLM could not install it again.
            Bring that back first. `oc get catalogsources -A -o yaml` shows it as TRANSIENT_FAILURE.
          risk: read-only
        - when: gaveUp
          title: Operator {{ name }} failed to install, with the reason {{ reason }}
          remedy: >-
            Reinstall the operator only if OLM does not try again once the cause in the message is gone, its catalog
            still offers it and its own documentation allows a reinstall. `oc -n {{ namespace }} describe csv {{ name
            }}` shows each try. Save the Subscription, delete it and the ClusterServiceVersion, and subscribe again.
            Leave the CRDs, which hold the operator's custom resources.
          risk: destructive
        - when: cluster.updating || cluster.installing
          grace: 15m
        - when: age(began) < duration('30m')
          severity: warning

  - messages:
      - 'install strategy failed: .*'
      - 'install failed: deployment (?P<deployment>[a-z0-9.-]+) not ready before timeout'
      - InstallCheckFailed\b.*\binstall timeout
    channels: statuses
    recovered_by: install strategy completed with no errors
    when: channel == 'paste'
    evidence:
      - label: OLM gave up on this try

tests:
  - name: it has been tried for hours, and the latest try is young
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        status:
          phase: Installing
          reason: InstallWaiting
          message: &waiting 'installing: waiting for deployment widgets-manager to become ready: deployment "widgets-manager" not available: Deployment does not have minimum availability.'
          lastTransitionTime: ago(1m)
          conditions:
            - {phase: Installing, lastTransitionTime: ago(9d)}
            - {phase: Succeeded, lastTransitionTime: ago(9d)}
            - {phase: Failed, reason: ComponentUnhealthy, lastTransitionTime: ago(2h)}
            - {phase: Installing, lastTransitionTime: ago(1m)}
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: shop}
        status: {phase: Installing, reason: Copied, message: The operator is running in tools but is managing this namespace}
    expect: error
    findings: 1
    subject: ClusterServiceVersion tools/widgets.v1.2.0
    says: [oc -n tools describe deployment widgets-manager]
  - name: the first try timed out
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        spec: {install: {spec: {deployments: [{name: widgets-manager}]}}}
        status: {phase: Failed, reason: InstallCheckFailed, message: install timeout, lastTransitionTime: ago(1m), conditions: [{phase: Pending, lastTransitionTime: ago(6m)}]}
    expect: warning
    says: [widgets-manager does not come up]
  - name: the Deployment cannot be created
    objects:
      - &refused
        kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        status: {phase: Failed, reason: InstallComponentFailed, message: 'install strategy failed: services "widgets" is forbidden', lastTransitionTime: ago(1h)}
    expect: error
    says: [with the reason InstallComponentFailed]
  - name: its node is being drained
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        status:
          phase: Installing
          message: *waiting
          conditions: [{phase: Pending, lastTransitionTime: ago(9d)}, {phase: Succeeded, lastTransitionTime: ago(8d)}, {phase: Failed, lastTransitionTime: ago(1m)}]
    expect: info
  - name: pasted events
    paste: 'Warning  InstallCheckFailed  2m  operator-lifecycle-manager  install timeout'
    expect: error
  - name: a pasted deadline
    paste: 'Message: install failed: deployment widgets-manager not ready before timeout: deployment "widgets-manager" exceeded its progress deadline'
    expect: error
    says: [describe deployment widgets-manager]
  - name: a pasted history that ends well
    paste: |
      Message:  install strategy failed: Operation cannot be fulfilled on deployments.apps "widgets-manager"
      Message:  install strategy completed with no errors
    expect: recovered
  - name: it is installed
    objects:
      - {kind: ClusterServiceVersion, metadata: {name: widgets.v1.2.0, namespace: tools}, status: {phase: Succeeded, conditions: [{phase: Failed, message: install timeout}]}}
    expect: quiet
  - name: a copy that kept its original's reason
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: shop, labels: {olm.copiedFrom: tools}}
        status: {phase: Installing, reason: InstallWaiting, message: *waiting, lastTransitionTime: ago(2h)}
    expect: quiet
  - name: a reinstall would find no catalog
    objects:
      - *refused
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    expect: error
    says: [Do not reinstall]
  - name: the operator is installed twice
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        status: {phase: Failed, reason: InterOperatorGroupOwnerConflict, message: intersecting operatorgroups provide the same apis, lastTransitionTime: ago(1h)}
    expect: error
    says: [another installed operator owns]
    never_says: [subscribe again]
  - name: the platform's package server has no Subscription
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: packageserver, namespace: openshift-operator-lifecycle-manager}
        status: {phase: Failed, reason: APIServiceInstallFailed, message: 'APIService install failed: forbidden', lastTransitionTime: ago(1h)}
    expect: error
    never_says: [subscribe again]
