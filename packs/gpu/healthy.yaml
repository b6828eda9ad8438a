tests:
  - name: the driver is loaded
    objects:
      - apiVersion: nvidia.com/v1
        kind: ClusterPolicy
        metadata: {name: gpu-cluster-policy, creationTimestamp: ago(9d)}
        status: {state: ready, namespace: nvidia-gpu-operator, conditions: [{type: Ready, status: 'True', reason: Reconciled}, {type: Error, status: 'False', reason: Ready}]}
      - kind: Pod
        metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-daemonset-x2k4p, creationTimestamp: ago(20m)}
        spec: {containers: [{name: nvidia-driver-ctr}]}
        status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
      - kind: Pod
        metadata: {namespace: nvidia-gpu-operator, name: nvidia-operator-validator-x2k4p, creationTimestamp: ago(20m)}
        status:
          phase: Running
          conditions: [{type: Ready, status: 'True'}]
          initContainerStatuses: [{name: driver-validation, ready: true, state: {terminated: {exitCode: 0, reason: Completed}}}]
    logs:
      - container: nvidia-gpu-operator/nvidia-driver-daemonset-x2k4p/nvidia-driver-ctr
        from: 12m
        lines: ['WARNING: Unable to determine the default X library path.', '+ modprobe nvidia', 'Done, now waiting for signal']
      - container: nvidia-gpu-operator/nvidia-operator-validator-x2k4p/driver-validation
        from: 20m
        until: 12m
        repeat: 30
        lines: ['level=warning msg="failed to validate the driver, retrying after 5 seconds"']
