format: 1
id: known-update-risk
title: The update has a known risk that applies to this cluster
severity: warning
layer: cluster-version
component: Cluster Version Operator
explanation: >-
  The update service marks an update as not recommended when it has a known bug that this cluster is
  exposed to. The cluster has requested such an update, or accepted one. Compare the risk with the
  other findings: alone it proves no harm. For a week after the update it is info. Risks of updates
  that were not taken are ignored.
remedy: >-
  Read the risk's link for a workaround and the release that fixes it.
  `oc adm upgrade --include-not-recommended` lists the updates and their risks.
risk: read-only
references:
  - openshift/cluster-version-operator pkg/payload/precondition/clusterversion/recommendedupdate.go
select:
  - objects: ClusterVersion
    each: object.status.conditionalUpdates
    let:
      target: item.release.version
      requested: >-
        (target != '' && target in [object.spec.desiredUpdate.version, cluster.target])
        || (item.release.image != '' && item.release.image == object.spec.desiredUpdate.image)
      verdict: item.conditions.filter(it, it.type == 'Recommended' && it.status == 'False')[0]
      # An update lists all of its risks. The condition names or quotes those that apply.
      risks: item.risks.filter(it, it.name == verdict.reason || (it.message != '' && verdict.message.contains(it.message)))
    when: requested && verdict != null
    evidence:
      - {field: verdict.message, label: why it is not recommended for this cluster}
      - {field: 'risks[0].url', label: the risk's description}
      - {field: 'risks[1].url', label: the risk's description}
      - {field: 'risks[2].url', label: the risk's description}
    finding:
      title: 'The update to {{ target }} has a known risk: {{ risks.map(it, it.name) ?? verdict.reason }}'
  - objects: ClusterVersion
    let:
      newest: object.status.history[0]
      target: newest.version
      complete: newest.state == 'Completed'
    when: newest.acceptedRisks.contains('is not recommended:') && (!complete || age(newest.completionTime) < duration('7d'))
    evidence:
      - {field: newest.acceptedRisks, label: the risks that were accepted}
    finding:
      title: The update to {{ target }} was accepted despite a known risk
      notes: "The risk: {{ newest.acceptedRisks.extract('(?s)is not recommended:(.*)') }}"
      since: newest.startedTime
      variants:
        - when: complete
          severity: info
finding:
  subject: Update to {{ target }}
tests:
  - name: the requested update is not recommended
    version: 4.14.3
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 4.14.9}}
        status: &offered
          conditionalUpdates:
            - release: {version: 4.14.9}
              conditions: [{type: Recommended, status: "False", reason: MultipleReasons, message: 'New nodes fail to join. https://example.test/1'}]
              risks:
                - {name: NodesFailToJoin, message: New nodes fail to join., url: 'https://example.test/1'}
                - {name: OtherPlatform, message: Disks detach., url: 'https://example.test/2'}
    expect: warning
    says: ['a known risk: NodesFailToJoin']
    cites: ['url: https://example.test/1']

  - name: the risk concerns an update that was not taken
    version: 4.14.3
    updating_to: 4.14.10
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: *offered}
    expect: quiet

  - name: an update under way accepted a risk
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          history:
            - {state: Partial, version: 4.14.9, startedTime: ago(1h), acceptedRisks: &accepted "Update from 4.14.3 to 4.14.9 is not recommended:\n\nNew nodes fail to join."}
    expect: warning
    says: [New nodes fail to join]

  - name: the update completed yesterday
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: {history: [{state: Completed, version: 4.14.9, completionTime: ago(1d), acceptedRisks: *accepted}]}}
    expect: info

  - name: the update completed long ago
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: {history: [{state: Completed, version: 4.14.9, completionTime: ago(60d), acceptedRisks: *accepted}]}}
    expect: quiet

  - name: the update is requested by its image
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {image: 'example.test/release@sha256:1'}}
        status:
          conditionalUpdates:
            - release: {version: 4.14.9, image: 'example.test/release@sha256:1'}
              conditions: [{type: Recommended, status: "False", reason: DisksDetach, message: See the risk.}]
    expect: warning
    says: ['a known risk: DisksDetach']
