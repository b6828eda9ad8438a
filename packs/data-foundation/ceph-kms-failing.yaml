format: 1
id: ceph-kms-failing
title: Ceph cannot get its encryption keys from the key manager
severity: error
explanation: >-
  An encrypted OSD fetches its key at every start, and an encrypted volume at every mount. Running ones go on,
  so an expired token or an unreachable key manager shows only at the next restart.
remedy: >-
  Check that the address in ConfigMap `ocs-kms-connection-details` answers, that the key manager is unsealed,
  and that its token or role is still valid. Until then restart no OSD and drain no storage node. Never create
  new keys in place of missing ones.
risk: disruptive
references:
  - rook/rook pkg/daemon/ceph/osd/kms/kms.go
  - rook/rook pkg/operator/ceph/cluster/cluster.go

select:
  - messages:
      - 'failed to validate kms connection details.*'
      - 'failed to (?:get secret from|put secret in) (?:vault|ibm key protect|azure key vault).*'
      - 'failed to init(?:ialize)? (?:vault|kmip|ibm key protect|azure key vault).*'
    channels: [logs, events, statuses]
    # Other programs use Vault too.
    when: (namespace + message).matches('(?i)openshift-storage|rook|ceph|kms')
    evidence:
      - label: the key manager's error

finding:
  subject: Ceph's key manager
  title: "Ceph cannot use its key manager: {{ gist(match) }}"
  breaks: [object, Ceph.ceph.rook.io OSDs]

tests:
  - name: Vault's token has expired
    objects:
      - {kind: Pod, metadata: {name: rook-ceph-osd-0-a, namespace: openshift-storage}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
    logs:
      - {container: &kek openshift-storage/rook-ceph-osd-0-a/encryption-kms-get-kek, lines: &denied ['failed to get secret from vault: Code: 403. Errors: permission denied'], repeat: 9}
    expect: error
    says: [restart no OSD]
  - name: another program's Vault
    logs:
      - {container: shop/web-1/web, lines: *denied, repeat: 9}
    expect: quiet
  - name: the token was renewed
    logs:
      - {container: *kek, lines: *denied, repeat: 9, from: 3h, until: 2h}
    expect: recovered
