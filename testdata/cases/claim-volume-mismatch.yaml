tests:
  - name: the volume is too small
    objects:
      - &claim
        kind: PersistentVolumeClaim
        metadata: {namespace: shop, name: data, uid: new, creationTimestamp: ago(1h)}
        spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
        status: {phase: Pending}
      - &small {kind: PersistentVolume, metadata: {name: disk-1}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 5Gi}}, status: {phase: Available}}
      - &pod
        kind: Pod
        metadata: {namespace: shop, name: db-0}
        spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
        status: {phase: Pending, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(1h)}]}
    expect: error
    says: ["asks for 10Gi, but PersistentVolume disk-1 has 5Gi"]
  - name: the access modes differ, and no pod waits
    objects: [*claim, {kind: PersistentVolume, metadata: {name: disk-1}, spec: {storageClassName: local, accessModes: [ReadOnlyMany], capacity: {storage: 1Ti}}}]
    expect: warning
    cites: [ReadWriteOnce, ReadOnlyMany]
  - name: the volume is kept for the claim that was deleted
    objects:
      - *claim
      - {kind: PersistentVolume, metadata: {name: disk-1}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 10Gi}, claimRef: {namespace: shop, name: data, uid: old}}, status: {phase: Released}}
    expect: warning
    says: [an earlier claim of that name, Do not delete]
  - name: a provisioner will make its own
    objects: [*claim, *small, *pod, {kind: StorageClass, metadata: {name: local}, provisioner: topolvm.io}]
    expect: quiet
  - name: the volume is in a zone without nodes
    objects:
      - *pod
      - {kind: PersistentVolumeClaim, metadata: {namespace: shop, name: data}, spec: {volumeName: disk-1}, status: {phase: Bound}}
      - {kind: PersistentVolume, metadata: {name: disk-1}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [c]}]}]}}}}
      - {kind: Node, metadata: {name: worker-1, labels: {zone: a}}}
    expect: error
    says: ["is tied to zone in (c), which no node has"]
