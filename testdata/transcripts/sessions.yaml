# Sessions as people send them. `crates/mgsift/tests/e2e/transcripts/sessions.rs` explains the keys.
- name: prompts of many shells
  files:
    a.txt: |
      [me@bastion ~]$ oc get secrets -n one
      No resources found in one namespace.
      me@laptop:~/work$ kubectl -n two get secret
      No resources found in two namespace.
      ➜  work git:(main) ✗ k get secrets --namespace=three
      No resources found in three namespace.
      PS C:\Users\me> oc.exe get secrets -nfour
      No resources found in four namespace.
      sh-5.1# sudo /usr/bin/oc get secrets -n five 2>&1
      No resources found in five namespace.
      === oc get secrets -n six ===
      No resources found in six namespace.
      oc get secrets -n seven
      ```
      No resources found in seven namespace.
      ```
  objects:
    Secret one/db: absent
    Secret two/db: absent
    Secret three/db: absent
    Secret four/db: absent
    Secret five/db: absent
    Secret six/db: absent
    Secret seven/db: absent
    Secret eight/db: not collected

- name: only a whole listing proves absence
  files:
    a.txt: |
      $ oc get cm -n whole
      NAME       DATA   AGE
      settings   1      9d

      That is all there is.
      $ oc get cm -n piped | grep -v other
      NAME       DATA   AGE
      settings   1      9d
      $ oc get cm -n selected -l app=web
      NAME       DATA   AGE
      settings   1      9d
      $ oc get cm settings -n named
      NAME       DATA   AGE
      settings   1      9d
      $ oc get cm -n elided
      NAME       DATA   AGE
      settings   1      9d
      ...
      $ oc get cm,secrets -n denied
      NAME                 DATA   AGE
      configmap/settings   1      9d

      Error from server (Forbidden): secrets is forbidden
      $ oc get cm -n cut
      NAME       DATA   AGE
      settings   1      9d
      oth
  objects:
    ConfigMap whole/settings: present
    ConfigMap whole/other: absent
    ConfigMap piped/other: not collected
    ConfigMap selected/other: not collected
    ConfigMap named/other: not collected
    ConfigMap elided/other: not collected
    Secret denied/other: not collected
    ConfigMap cut/other: not collected
  logs: [Loose 27 oth]

- name: several kinds, every namespace, and one name
  files:
    a.txt: |
      $ oc get all -n shop
      Warning: apps.openshift.io/v1 DeploymentConfig is deprecated in v4.14+, unavailable in v4.10000+
      NAME                       READY   STATUS             RESTARTS      AGE
      pod/web-6d4cf56db6-x2k9p   0/1     CrashLoopBackOff   7 (2m ago)    12m
      pod/lone-7d9c5b6f4-b7b8c   1/1     Running            0             12m

      NAME                  READY   UP-TO-DATE   AVAILABLE   AGE
      deployment.apps/web   0/1     1            0           12m

      NAME                             DESIRED   CURRENT   READY   AGE
      replicaset.apps/web-6d4cf56db6   1         1         0       12m
      $ oc get pvc -A
      NAMESPACE   NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE
      bank        data   Pending                                      fast           3h2m
      $ oc get secret db -n shop
      Error from server (NotFound): secrets "db" not found
  fields:
    Pod shop/web-6d4cf56db6-x2k9p metadata.creationTimestamp: 720s ago
    Pod shop/web-6d4cf56db6-x2k9p metadata.ownerReferences.0.name: web-6d4cf56db6
    Pod shop/web-6d4cf56db6-x2k9p status.containerStatuses.0.lastState.terminated.finishedAt: 120s ago
    Pod shop/web-6d4cf56db6-x2k9p spec.tolerations: unknown
    Pod shop/lone-7d9c5b6f4-b7b8c metadata.ownerReferences: unknown
    ReplicaSet shop/web-6d4cf56db6 metadata.ownerReferences.0.kind: Deployment
    PersistentVolumeClaim bank/data spec.storageClassName: fast
    PersistentVolumeClaim bank/data spec.volumeName: unset
  objects:
    Service shop/web: absent
    PersistentVolumeClaim shop/data: absent
    Secret shop/db: absent
    Secret shop/other: not collected

- name: the current project
  files:
    a.txt: |
      $ oc get sa
      NAME   SECRETS   AGE
      web    0         9d
      $ oc describe sa web
      Name:                web
      Namespace:           shop
      Image pull secrets:  registry (not found)
      Events:              <none>
      $ oc project bank
      Now using project "bank" on server "https://api.example.com:6443".
      $ oc get pods | grep db
      db-0   0/1   Pending   0   5m
  objects:
    ServiceAccount shop/other: absent
    Secret shop/registry: absent
    Pod bank/db-0: present
    Pod bank/db-1: not collected

- name: a row dates a description, and YAML beats both
  files:
    a.txt: |
      $ kubectl get pods -n shop --show-labels
      NAME    READY   STATUS    RESTARTS   AGE     LABELS
      web-0   0/1     Running   0          5m30s   app=web
      db-0    0/1     Running   0          5m30s   app=db
      $ kubectl describe pod web-0 -n shop
      Name:         web-0
      Namespace:    shop
      Node:         worker-0/192.0.2.10
      Start Time:   Wed, 04 Mar 2026 11:00:00 +0200
      Status:       Running
      Containers:
        web:
          Image:          web:2
          Port:           8080/TCP (http)
          State:          Running
            Started:      Wed, 04 Mar 2026 11:01:00 +0200
          Ready:          False
      Tolerations:  <none>
      Events:       <none>
      $ kubectl get pod db-0 -n shop -o yaml
      apiVersion: v1
      kind: Pod
      metadata:
        name: db-0
        namespace: shop
      $ kubectl get netpol -n shop -o json
      {
          "apiVersion": "v1",
          "items": [],
          "kind": "List"
      }
  fields:
    Pod shop/web-0 status.containerStatuses.0.state.running.startedAt: 270s ago
    Pod shop/web-0 metadata.labels.app: web
    Pod shop/web-0 spec.tolerations: unset
    Pod shop/web-0 spec.affinity: unknown
    Pod shop/web-0 spec.containers.0.ports.0.name: http
    Pod shop/db-0 status.phase: unset
  objects:
    NetworkPolicy shop/deny: absent

- name: logs after their commands
  files:
    a.txt: |
      $ oc get pods -n shop
      NAME                   READY   STATUS             RESTARTS     AGE
      web-6d4cf56db6-x2k9p   1/2     CrashLoopBackOff   7 (2m ago)   12m
      report-29543210-b7b8c  0/1     Error              0            9m
      $ oc logs deploy/web -n shop -p
      Defaulted container "web" out of: web, proxy
      + oc get pods
      error: no such mode
      $ oc logs web-6d4cf56db6-x2k9p proxy -n shop | tail -1
      listening
      $ oc logs job/report-29543210 -n shop
      error: no rows
      $ oc logs other-0 -n shop
      error: of a pod that is not shown
      $ oc logs gone-0 -n bank
      Error from server (NotFound): pods "gone-0" not found
  objects:
    Pod bank/gone-0: absent
  logs:
  - "shop/report-29543210-b7b8c/ Current 12 error: no rows"
  - shop/web-6d4cf56db6-x2k9p/proxy Current 10 listening
  - "shop/web-6d4cf56db6-x2k9p/web Previous 8 error: no such mode"
  - "Loose 14 error: of a pod that is not shown"

- name: a folder without prompts
  files:
    pods.txt: |
      NAME                   READY   STATUS             RESTARTS     AGE
      web-6d4cf56db6-x2k9p   0/1     CrashLoopBackOff   7 (2m ago)   12m
      db-0                   1/1     Running            0            12m
    describe-web: |
      Name:          web
      Namespace:     shop
      Selector:      app=web
      Replicas:      1 desired | 1 updated | 1 total | 0 available | 1 unavailable
      StrategyType:  Recreate
      Pod Template:
        Labels:  app=web
        Containers:
         server:
          Image:  web:2
      Events:     <none>
    logs/web-6d4cf56db6-x2k9p.previous.log: "error: no such mode\n"
    logs/db.log: "ready to accept connections\n"
    notes.txt: "The cluster broke on Monday, said kubectl.\n"
  fields:
    Pod shop/web-6d4cf56db6-x2k9p metadata.labels.app: web
    ReplicaSet shop/web-6d4cf56db6 metadata.ownerReferences.0.name: web
  objects:
    Pod shop/other: not collected
  logs:
  - shop/db-0/ Current 1 ready to accept connections
  - "shop/web-6d4cf56db6-x2k9p/server Previous 1 error: no such mode"
  - Loose 1 The cluster broke on Monday, said kubectl.

- name: a later listing shows what is left
  files:
    a.txt: |
      $ oc get pods -n shop
      NAME    READY   STATUS    RESTARTS   AGE
      old-0   0/1     Pending   0          12m
      web-0   0/1     Pending   0          12m
      $ oc get pods -n shop
      NAME READY STATUS RESTARTS AGE
      web-0 1/1 Running 1 (5s ago) 14m
  fields:
    Pod shop/web-0 status.phase: Running
  objects:
    Pod shop/old-0: absent

- name: rows that a bug tracker flattened, or that someone marked
  files:
    a.txt: |
      It fails: NAME READY STATUS RESTARTS AGE web-0 0/1 CrashLoopBackOff 7 12m db-0 1/1 Running 0 12m
      > worker-1   NotReady   worker   9d   v1.27.6   <-- this one
  fields:
    Pod /web-0 status.containerStatuses.0.state.waiting.reason: CrashLoopBackOff
    Pod /db-0 status.phase: Running
    Node /worker-1 status.conditions.0.status: "False"
  objects:
    Pod /other: not collected
  logs: ["Loose 2 worker-1   NotReady   worker   9d   v1.27.6   <-- this one"]

- name: a certificate that was issued is not shown
  files:
    a.txt: |
      csr-b7b8c   25m   kubernetes.io/kubelet-serving   system:node:worker-0   <none>   Approved,Issued
      csr-x2k9p   25m   kubernetes.io/kubelet-serving   system:node:worker-1   <none>   Approved
  fields:
    CertificateSigningRequest /csr-b7b8c status.certificate: unknown
    CertificateSigningRequest /csr-x2k9p status.certificate: unset

- name: a log under a heading ends where other output starts
  files:
    a.txt: |
      NAME    READY   STATUS             RESTARTS     AGE
      web-0   0/1     CrashLoopBackOff   7 (2m ago)   12m
      --- logs of web-0 ---
      error: no such mode
      ==========
      NAME       STATUS   ROLES    AGE   VERSION
      worker-0   Ready    worker   9d    v1.27.6
  objects:
    Node /worker-0: present
  logs: ["/web-0/ Current 4 error: no such mode"]

- name: logs after aliases, banners, prose, and output that ends in no newline
  files:
    a.txt: |
      me@box:~$ oc get pods -n shop
      NAME    READY   STATUS    RESTARTS   AGE
      web-0   1/1     Running   0          12m
      web-1   1/1     Running   0          12m
      web-2   1/1     Running   0          12m
      web-3   1/1     Running   0          12m
      web-4   1/1     Running   0          12m
      web-5   1/1     Running   0          12m
      me@box:~$ KUBECONFIG=/etc/admin.conf kctl logs web-0 -n shop
      error: zero.me@box:~$ kl web-1 -n shop
      one
      me@box:~$ docker logs web-5
      of something else
    b.txt: |
      ==========
      COMMAND: minikube kubectl -- logs web-2 -n shop
      ==========
      two
      ==========
      COMMAND: oc logs web-3 -n shop
      ==========
      three
    c.md: |
      Then I ran `oc logs web-4 -n shop`:

      ```
      four
      ```
  logs:
  - "shop/web-0/ Current 10 error: zero."
  - shop/web-1/ Current 11 one
  - shop/web-2/ Current 4 two
  - shop/web-3/ Current 8 three
  - shop/web-4/ Current 4 four
  - Loose 13 of something else

- name: a session that a mail quotes
  files:
    a.txt: |
      They wrote:
      > $ oc get sa -n shop
      > NAME   SECRETS   AGE
      > web    0         9d
  objects:
    ServiceAccount shop/web: present
    ServiceAccount shop/other: absent
  logs: ["Loose 1 They wrote:"]
