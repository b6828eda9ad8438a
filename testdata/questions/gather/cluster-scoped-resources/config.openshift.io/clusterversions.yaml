apiVersion: config.openshift.io/v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata: {name: version}
  spec: {channel: stable-4.16}
  status:
    desired: {version: 4.15.20}
    history:
    - {state: Completed, version: 4.15.20}
    conditions:
    - {type: Available, status: 'True'}
    - {type: Failing, status: 'False'}
    - {type: RetrievedUpdates, status: 'True'}
    availableUpdates:
    - {version: 4.15.30}
    - {version: 4.16.9}
    - {version: 4.16.10}
kind: ClusterVersionList
