tests:
  - name: one Application is synced, and one waits for its first manual sync
    objects:
      - apiVersion: argoproj.io/v1beta1
        kind: ArgoCD
        metadata: {namespace: openshift-gitops, name: openshift-gitops, creationTimestamp: ago(9d)}
        status: {phase: Available, applicationController: Running, applicationSetController: Unknown, redis: Running, repo: Running, server: Running, sso: Unknown}
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop, creationTimestamp: ago(9d)}
        spec: {project: default, source: {repoURL: 'https://git.example.com/shop.git'}}
        status:
          conditions: [{type: OrphanedResourceWarning, message: Application has 2 orphaned resources, lastTransitionTime: ago(2d)}]
          health: {status: Healthy}
          sync: {status: Synced}
          operationState:
            phase: Succeeded
            message: successfully synced (all tasks run)
            syncResult: {resources: [{kind: Deployment, namespace: shop, name: web, status: Synced, hookPhase: Running, message: deployment.apps/web configured}]}
          resources: [{group: apps, kind: Deployment, namespace: shop, name: web, status: Synced, health: {status: Healthy}}]
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: next, creationTimestamp: ago(2d)}
        spec: {project: default}
        status:
          health: {status: Missing}
          sync: {status: OutOfSync}
          resources: [{group: apps, kind: Deployment, namespace: next, name: web, status: OutOfSync, health: {status: Missing}}]
      - {kind: Pod, metadata: {namespace: openshift-gitops, name: controller-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {container: openshift-gitops/controller-0/argocd-application-controller, repeat: 30, lines: ['level=error msg="DiffFromCache error: error getting managed resources for app shop: cache: key is missing"']}
