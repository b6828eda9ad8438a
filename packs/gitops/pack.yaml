format: 1
name: gitops
title: GitOps
covers: >-
  Argo CD Applications that cannot be rendered or synced: rights, repositories, projects, rejected resources,
  destination clusters and the Redis cache.
references:
  - argoproj/argo-cd pkg/apis/application/v1alpha1

products:
  - name: Argo CD
    namespaces: [openshift-gitops, openshift-gitops-operator, argocd]
    groups: [argoproj.io]
    component: The OpenShift GitOps project

health:
  # Missing is also the state of an Application that nobody has synced yet.
  - kind: Application.argoproj.io
    field: status.health.status
    healthy: [Healthy, Missing, Unknown]
    progressing: [Progressing]
    suspended: [Suspended]
    failed: [Degraded]
    ignore_conditions: ['*Warning']

edges:
  - {from: Application.argoproj.io, field: spec.project, to: AppProject.argoproj.io, optional: true}
  - {from: Application.argoproj.io, field: 'status.resources[].name', to: Deployment, optional: true}
  - {from: Application.argoproj.io, field: 'status.resources[].name', to: StatefulSet, optional: true}
  - {from: Application.argoproj.io, field: 'status.resources[].name', to: DaemonSet, optional: true}
  - {from: Application.argoproj.io, field: 'status.resources[].name', to: Job, optional: true}
  - {from: Application.argoproj.io, field: 'status.resources[].name', to: PersistentVolumeClaim, optional: true}

dependencies:
  - {from: Application.argoproj.io, on: ArgoCD.argoproj.io}

noise:
  - messages: ['cache: key is missing']
    containers: [argocd-application-controller, argocd-server, argocd-repo-server]
    because: Argo CD logs each miss of its cache, and then computes the value.
  - messages: ['(invalid session|Failed to verify (session )?token): .*token is expired', no session information, 'grpc.code=Canceled']
    containers: [argocd-server]
    because: A browser tab goes on polling after its session ends.
