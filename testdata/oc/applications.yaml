# Made-up objects of OpenShift's kinds for applications and their users. The node's heartbeat sets the time.
apiVersion: v1
kind: Node
metadata: {name: worker-0}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2025-03-03T12:00:00Z"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, annotations: {openshift.io/display-name: The shop}}
status: {phase: Active}
---
apiVersion: build.openshift.io/v1
kind: BuildConfig
metadata: {name: web, namespace: shop}
spec:
  source: {type: Git, git: {uri: "https://git.example.com/web", ref: main}}
  strategy: {type: Source, sourceStrategy: {}}
status: {lastVersion: 10}
---
apiVersion: build.openshift.io/v1
kind: Build
metadata: {name: web-10, namespace: shop, creationTimestamp: "2025-03-03T10:50:00Z"}
spec:
  source: {dockerfile: FROM scratch, git: {uri: "https://git.example.com/web"}}
  revision: {git: {commit: 0123456789abcdef0123456789abcdef01234567}}
  strategy: {dockerStrategy: {}}
status: {phase: Failed, reason: DockerBuildFailed, startTimestamp: "2025-03-03T10:50:00Z", duration: 83000000000}
---
apiVersion: build.openshift.io/v1
kind: Build
metadata: {name: web-9, namespace: shop, creationTimestamp: "2025-02-10T12:00:00Z"}
spec: {source: {binary: {}}, strategy: {sourceStrategy: {}}}
status: {phase: Complete, startTimestamp: "2025-02-10T12:00:00Z", duration: 9000000000}
---
apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata: {name: web, namespace: shop}
spec:
  replicas: 2
  template: {spec: {containers: [{name: app}]}}
  triggers:
  - {type: ImageChange, imageChangeParams: {automatic: true, containerNames: [app], from: {kind: ImageStreamTag, name: "web:latest"}}}
  - {type: ImageChange, imageChangeParams: {containerNames: [app], from: {kind: ImageStreamTag, name: "web:held"}}}
  - {type: ConfigChange}
status: {latestVersion: 4, updatedReplicas: 1}
---
apiVersion: image.openshift.io/v1
kind: ImageStream
metadata: {name: web, namespace: shop}
status:
  dockerImageRepository: registry.example.com/shop/web
  tags:
  - {tag: 1.0-for-the-spring-sale, items: [{created: "2025-01-01T12:00:00Z"}]}
  - {tag: 1.1-for-the-summer-sale, items: [{created: "2025-02-01T12:00:00Z"}]}
  - {tag: held, items: [{created: "2025-02-28T12:00:00Z"}]}
  - {tag: latest, items: [{created: "2025-03-03T07:20:00Z"}]}
---
apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: till, namespace: shop, annotations: {description: "A till.\nIt needs a database."}}
parameters: [{name: A, value: a}, {name: B, generate: expression}]
objects: [{}, {}, {}]
---
apiVersion: oauth.openshift.io/v1
kind: OAuthClient
metadata: {name: console}
secret: Zq1
accessTokenMaxAgeSeconds: 86400
redirectURIs: ["https://a.example.com/back", "https://b.example.com/back"]
---
apiVersion: user.openshift.io/v1
kind: User
metadata: {name: ana, uid: u-1}
fullName: Ana Example
identities: ["ldap:ana", "sso:ana"]
---
apiVersion: user.openshift.io/v1
kind: Identity
metadata: {name: "ldap:ana"}
providerName: ldap
providerUserName: ana
user: {name: ana, uid: u-1}
---
apiVersion: user.openshift.io/v1
kind: Group
metadata: {name: support}
users: [ana, bo]
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: narrow}
allowPrivilegedContainer: false
allowedCapabilities: [NET_BIND_SERVICE]
seLinuxContext: {type: MustRunAs}
runAsUser: {type: MustRunAsRange}
fsGroup: {type: MustRunAs}
supplementalGroups: {type: RunAsAny}
priority: null
readOnlyRootFilesystem: false
volumes: [configMap, secret]
---
apiVersion: k8s.ovn.org/v1
kind: EgressIP
metadata: {name: shop}
spec: {egressIPs: [192.0.2.7]}
status: {items: [{node: worker-0, egressIP: 192.0.2.7}]}
