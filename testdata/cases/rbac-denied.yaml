tests:
  - name: a ready pod is denied to the end
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" at the cluster scope'
        repeat: 30
    expect: warning
    subject: ServiceAccount shop/web
    cites: ['cannot list resource "pods"']
    says: ['--verb=get,list,watch --resource=pods', '--serviceaccount=shop:web']
  - name: its pod is unready, and RBAC confirms it
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: false}]}}
      - {kind: ClusterRole, metadata: {name: "view", creationTimestamp: ago(30d)}, rules: []}
      - {kind: ClusterRoleBinding, metadata: {name: "view"}, roleRef: {kind: ClusterRole, name: "view"}, subjects: [{kind: User, name: "system:kube-scheduler"}]}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" at the cluster scope'
          - 'nodes is forbidden: User "system:serviceaccount:shop:web" cannot list resource "nodes" in API group "" at the cluster scope'
        repeat: 30
    expect: error
    findings: 1
    says: ['confirm']
  - name: the wording before Kubernetes 1.12
    paste: |
      deployments.apps is forbidden: User "system:serviceaccount:shop:web" cannot list deployments.apps in the namespace "shop"
    expect: error
    says: ['list deployments.apps in shop']
  - name: a URL, with escaped quotes
    paste: |
      err="forbidden: User \"system:serviceaccount:shop:web\" cannot get path \"/metrics\""
    expect: error
    says: ['--non-resource-url=/metrics']
  - name: an unrelated role is listed
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" at the cluster scope: RBAC: clusterrole.rbac.authorization.k8s.io "self-provisioner" not found'
        repeat: 30
    expect: warning
  - name: events are a side issue
    paste: |
      events is forbidden: User "system:serviceaccount:shop:web" cannot patch resource "events" in API group "" in the namespace "default"
    expect: info
  - name: it has been granted since
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
      - {kind: ClusterRole, metadata: {name: "reader", creationTimestamp: ago(30d)}, rules: [{verbs: [list], apiGroups: [""], resources: [pods]}]}
      - {kind: ClusterRoleBinding, metadata: {name: "reader"}, roleRef: {kind: ClusterRole, name: "reader"}, subjects: [{kind: User, name: "system:serviceaccount:shop:web"}]}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" at the cluster scope'
        repeat: 30
    expect: quiet
  - name: a burst while an API server starts
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: false}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" at the cluster scope'
        repeat: 6
        from: 62s
        until: 60s
    expect: quiet
  - name: strangers and people
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:anonymous" cannot list resource "pods" in API group "" at the cluster scope'
          - 'pods is forbidden: User "ann" cannot list resource "pods" in API group "" at the cluster scope'
        repeat: 30
    expect: quiet
  - name: what other checks report
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" at the cluster scope: RBAC: clusterrole.rbac.authorization.k8s.io "web-manager" not found'
          - 'error retrieving resource lock shop/web-lock: leases.coordination.k8s.io "web-lock" is forbidden: User "system:serviceaccount:shop:web" cannot get resource "leases" in API group "coordination.k8s.io" in the namespace "shop"'
          - 'configmaps "extension-apiserver-authentication" is forbidden: User "system:serviceaccount:shop:web" cannot get resource "configmaps" in API group "" in the namespace "kube-system"'
        repeat: 30
    expect: quiet
  - name: an owner for events is not needed
    paste: |
      unable to get owner reference (falling back to namespace): pods is forbidden: User "system:serviceaccount:shop:web" cannot list resource "pods" in API group "" in the namespace "shop"
    expect: info
  - name: a platform component gets no wider rights
    paste: 'certificatesigningrequests.certificates.k8s.io is forbidden: User "system:serviceaccount:openshift-cloud-credential-operator:webhook" cannot create resource "certificatesigningrequests" in API group "certificates.k8s.io" at the cluster scope'
    expect: error
    says: [Do not widen]
    never_says: [create clusterrole]
