format: 1
id: crd-upgrade-unsafe
title: OLM refuses an operator's new CustomResourceDefinition
severity: error
component: OLM
explanation: >-
  Before it replaces a CustomResourceDefinition, OLM checks that the existing objects fit the new
  schema, and that no version in which objects may be stored is dropped. If not, the InstallPlan
  fails and the operator's update stops. It is harmless only once a later InstallPlan has replaced the failed one.
remedy: >-
  Reinstall the operator only if you have corrected the object that the message names, its catalog still offers it and
  its own documentation allows a reinstall. `oc get {{ crd }} -A` lists the objects. OLM does not retry a failed plan.
  Save the Subscription, delete it and the ClusterServiceVersion, and subscribe again. Leave the CRDs, which hold the
  operator's custom resources.
risk: destructive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/step.go
  - openshift/openshift-docs modules/olm-refresh-subs.adoc
reads: [Subscription, InstallPlan]

select:
  - messages:
      # Older releases misspell "against".
      - error validating existing CRs against? new CRD'+s schema(?:(?::| for) "?(?P<crd>[\w.-]*\w))?
      - '(?P<dropped>risk of data loss updating) "?(?P<crd>[\w.-]*\w)(?:"?: new CRD removes version (?P<version>\w+))?'
    channels: statuses
    # Failed plans are kept as history.
    when: >-
      kind != 'InstallPlan' || size(objects('Subscription')) == 0 ||
      objects('Subscription', namespace).exists(s, s.status.installPlanRef.name == name)
    evidence:
      - label: OLM will not replace this definition

finding:
  subject: CustomResourceDefinition {{ crd }}
  title: An operator's update stopped, because existing {{ crd ?? 'custom resources' }} do not fit its new schema
  variants:
    - when: >-
        objects('CatalogSource').exists(c, c.metadata.namespace in [namespace, 'openshift-marketplace'] &&
        c.status.connectionState.lastObservedState == 'TRANSIENT_FAILURE')
      remedy: >-
        Do not reinstall the operator yet: a catalog in its reach is down, so OLM could not install it again. Bring
        that back first. `oc get catalogsources -A -o yaml` shows it as TRANSIENT_FAILURE.
      risk: read-only
    - when: dropped != ''
      title: An operator's update stopped, because it drops {{ version ?? 'a version' }} of {{ crd }}, in which objects may be stored
      remedy: >-
        Drop the old version only if you have saved the objects and rewritten every one in the current storage
        version, since any other becomes unreadable. Rewrite each with `oc -n NAMESPACE get {{ crd }} NAME -o json |
        oc replace -f -`, then remove the version from `status.storedVersions` with `oc edit crd {{ crd }}
        --subresource=status`. OLM does not retry a failed plan. Save the Subscription, delete it and the
        ClusterServiceVersion, and subscribe again. Leave the CRDs, which hold the operator's custom resources.
      risk: destructive

tests:
  - name: an object does not fit
    objects:
      - &plan
        kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: tools}
        status:
          phase: Failed
          conditions:
            - type: Installed
              status: 'False'
              reason: InstallComponentFailed
              message: 'error validating existing CRs against new CRD''s schema for "widgets.example.com": error validating example.com/v1, Kind=Widget "shop/blue": updated validation is too restrictive'
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-x7k2p}}}
    expect: error
    subject: CustomResourceDefinition widgets.example.com
    says: [oc get widgets.example.com -A]
  - name: the older wording, pasted from YAML
    paste: "message: 'error validating existing CRs against new CRD''s schema: widgets.example.com: error validating custom resource against new schema'"
    expect: error
    subject: CustomResourceDefinition widgets.example.com
  - name: a stored version is dropped
    paste: 'Message: risk of data loss updating "widgets.example.com": new CRD removes version v1alpha1 that is listed as a stored version on the existing CRD'
    expect: error
    says: [drops v1alpha1 of widgets.example.com, storedVersions]
  - name: a later plan replaced it
    objects:
      - *plan
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-b4n8q}}}
    expect: quiet
  - name: the spelling of older releases
    paste: "error validating existing CRs agains new CRD's schema: widgets.example.com: error validating custom resource"
    expect: error
    says: [oc get widgets.example.com -A]
  - name: a reinstall would find no catalog
    objects:
      - *plan
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    expect: error
    says: [Do not reinstall]
