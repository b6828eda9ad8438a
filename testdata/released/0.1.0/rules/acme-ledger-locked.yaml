# Selects messages, and uses every key that only they take.
format: 1
id: acme-ledger-locked
title: A ledger is locked by another replica
severity: error
area: workloads
role: cause
layer: applications
component: Ledger team
references: [ledger/store.go, the ledger's manual]
versions: {from: 4.12, before: 4.19.3}
platforms: [AWS, VSphere]
reads: Ledger.example.com
explanation: A replica that died keeps its lock, and the others cannot write.
remedy: Delete the replica that holds the lock with `oc -n {{ namespace }} delete pod {{ holder }}`.

select:
  - messages:
      - 'cannot open ledger "(?P<ledger>[^"]+)": lock held by replica (?P<holder>\S+)'
      - 'replica (?P<holder>\S+) will not release the ledger (?P<ledger>\w+)'
    channels: [logs, journals]
    containers: [web, ledgerd]
    keyed_by: ledger
    count: 4
    span: 2 minutes
    window: PT10M
    recovered_by: ledger opened for writing
    unless: this is a rehearsal
    let:
      loud: count > 10
    when: ledger != 'scratch'
    evidence:
      - {capture: holder, label: "replica {{ holder }} holds the lock"}
      - {label: the whole complaint}
    finding:
      notes: "It was said in {{ channel }}, {{ loud ? 'often' : 'rarely' }}: {{ match }}."
  - messages: 'the ledger (?P<ledger>\w+) stays locked by replica (?P<holder>\S+)'
    channels: [events, statuses]
    namespaces: sh*
    reasons: LedgerLocked
    evidence:
      - {label: the controller says so}
      - {field: object.spec.size, label: its size}
    finding:
      notes: ["{{ kind }} {{ name }} gives the reason {{ reason }}.", "It runs on {{ node }}."]

finding:
  subject: ledger {{ ledger }}
  title: "{{ origin }} cannot open ledger {{ ledger }} in {{ namespace ?? 'some namespace' }}"
  severity: error
  breaks: [object, workload]
  suspects: [node, node-network, "Pod {{ namespace }}/{{ holder }}"]
  concerns: workload
  quotes: message

tests:
  - name: a container logs it until the collection
    version: 4.16.2
    logs:
      - container: shop/web-1/web
        lines: ['cannot open ledger "orders": lock held by replica web-7']
        repeat: 20
        from: 1h30m
        until: 90s
    expect: error
    subject: ledger orders
    findings: 1
    cites: [web-7]
    says: [oc -n shop delete pod web-7, "in logs, often"]
  - name: a journal has the other wording
    logs:
      - {journal: ledgerd, node: worker-1, lines: [replica web-7 will not release the ledger orders], repeat: 8}
    expect: error
    says: [in some namespace, "in journals, rarely"]
  - name: an event repeats it
    events:
      - about: Ledger.example.com/shop/orders
        reason: LedgerLocked
        message: the ledger orders stays locked by replica web-7
        type: Warning
        node: worker-1
        count: 30
        from: 1d
        until: 1m
    expect: error
    says: [gives the reason LedgerLocked]
  - name: a status says it
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: orders, namespace: shop}
        spec: {size: 3}
        status:
          conditions:
            - type: Ready
              status: "False"
              reason: LedgerLocked
              message: the ledger orders stays locked by replica web-7
              lastTransitionTime: ago(2h)
    expect: error
    cites: ["size: 3"]
  - name: it is pasted
    paste: |
      E0312 09:14:07.113000 1 store.go:88] cannot open ledger "orders": lock held by replica web-7
    expect: error
  - name: the next run opened the ledger
    logs:
      - container: shop/web-1/web
        previous: true
        lines: ['cannot open ledger "orders": lock held by replica web-7']
        repeat: 20
        until: 3m
      - {container: shop/web-1/web, lines: [ledger opened for writing], from: 2m}
    expect: recovered
  - name: a rehearsal and a scratch ledger are harmless
    logs:
      - container: shop/web-1/web
        lines:
          - 'cannot open ledger "orders": lock held by replica web-7 and this is a rehearsal'
          - 'cannot open ledger "scratch": lock held by replica web-7'
        repeat: 20
    expect: quiet
  - name: the version is too old
    version: 4.10.1
    updating_to: 4.11.0
    logs:
      - {container: shop/web-1/web, lines: ['cannot open ledger "orders": lock held by replica web-7'], repeat: 20}
    expect: not-applicable
