# Selects objects, in each of the four ways, and uses every key of a finding and every topic.
format: 1
id: acme-widget-jammed
title: A widget is jammed
severity: warning
role: symptom
explanation: It cannot turn.
remedy: Run `oc -n {{ namespace }} annotate {{ resource }} {{ 'jam=left,right' }} 'note={{ name }}'`, not \{{ this }}.

select:
  - objects: Widget.example.com
    namespaces: [shop, lab-*]
    when: object.status.phase == 'Jammed'
    evidence:
      - {field: object.status.message, pattern: 'cog \d+', label: this cog is stuck}
      - {field: object.status.phase, label: so it is jammed}
    finding:
      since: object.status.since
  - objects: [Widget.example.com]
    each: conditions
    when: item.type == 'Oiled' && item.status == 'False'
    evidence:
      - {field: item.message, label: "{{ reason }}"}
  - objects: Widget.example.com
    each: object.spec.cogs
    when: item.teeth == 0
    evidence:
      - {field: item.teeth, label: no teeth}
  - objects: Pod
    each: containers
    when: reason == 'WidgetJammed'
    evidence:
      - {field: item.state.waiting.reason, label: it waits}
    finding:
      title: Container {{ container }} of {{ workload }} waits for a widget

finding:
  grace: 10m
  breaks:
    - node worker-1
    - node-network worker-1
    - operator ingress
    - pool worker
    - address 192.0.2.1:443
    - api-group example.com
    - StorageClass fast
  suspects: [cluster-version, all-nodes, capacity, node-admission, image-pulls, discovery]
  variants:
    - {when: object.spec.serviced == true, planned: true, remedy: Wait for the service to end.}
    - {when: object.spec.retired == true, state: recovered}
    - when: object.spec.vital == true
      severity: error
      state: active
      role: cause
      layer: infrastructure
      component: Widget team

tests:
  - name: its phase says so
    objects:
      - apiVersion: example.com/v1
        kind: Widget
        metadata: {name: left, namespace: shop}
        status: {phase: Jammed, message: grit blocks cog 7 again, since: ago(2h)}
    expect: warning
    cites: [cog 7]
    says: ["jam=left,right 'note=left'`, not {{ this }}"]
  - name: it has only just jammed
    objects:
      - apiVersion: example.com/v1
        kind: Widget
        metadata: {name: left, namespace: shop}
        status: {phase: Jammed, since: ago(2m)}
    expect: info
  - name: a condition says so, of a vital one
    objects:
      - apiVersion: example.com/v1
        kind: Widget
        metadata: {name: left, namespace: shop}
        spec: {vital: true}
        status:
          conditions: [{type: Oiled, status: "False", reason: Dry, message: no oil, lastTransitionTime: ago(1h)}]
    expect: error
  - name: one that is being serviced has a bare cog
    objects:
      - {apiVersion: example.com/v1, kind: Widget, metadata: {name: left, namespace: shop}, spec: {serviced: true, cogs: [{teeth: 9}, {teeth: 0}]}}
    expect: info
    says: [Wait for the service]
  - name: a retired one has a bare cog
    objects:
      - {apiVersion: example.com/v1, kind: Widget, metadata: {name: left, namespace: shop}, spec: {retired: true, cogs: [{teeth: 0}]}}
    expect: recovered
  - name: a container waits
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop, creationTimestamp: ago(1h)}
        status:
          phase: Pending
          containerStatuses: [{name: web, state: {waiting: {reason: WidgetJammed}}}]
    partial: [Pod]
    expect: warning
    says: [Container web of Pod shop/web-1]
  - name: there are no pods
    empty: [Pod]
    expect: quiet
  - name: neither kind was collected
    files:
      cluster-scoped-resources/core/nodes/worker-1.yaml: "{apiVersion: v1, kind: Node, metadata: {name: worker-1}}"
    expect: not-collected
