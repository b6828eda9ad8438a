tests:
  - name: each pod fills its scratch volume
    objects:
      - &first
        kind: Pod
        metadata: {namespace: shop, name: web-7d9c5b6f4-bbbbb, creationTimestamp: ago(9m), ownerReferences: &owner [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}
        status: &evicted {phase: Failed, reason: Evicted, message: 'Usage of EmptyDir volume "scratch" exceeds the limit "10Mi". '}
      - &second {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-ccccc, creationTimestamp: ago(6m), ownerReferences: *owner}, status: *evicted}
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-ddddd, creationTimestamp: ago(3m), ownerReferences: *owner}, status: *evicted}
    expect: error
    says: ["Deployment shop/web has lost 3 pods as Evicted", exceeds the limit]
  - name: one of them ended days ago
    objects: [*first, *second, {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-ddddd, creationTimestamp: ago(90h), ownerReferences: *owner}, status: *evicted}]
    expect: quiet
