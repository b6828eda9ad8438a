tests:
  - name: a bridge is configured, beside a port that is down
    objects:
      - apiVersion: nmstate.io/v1
        kind: NodeNetworkConfigurationPolicy
        metadata: {name: br1, creationTimestamp: ago(9d)}
        status:
          conditions:
            - {type: Available, status: 'True', reason: SuccessfullyConfigured, message: 1/1 nodes successfully configured}
            - {type: Degraded, status: 'False', reason: SuccessfullyConfigured}
            - {type: Progressing, status: 'False', reason: ConfigurationProgressing}
      - apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkConfigurationEnactment
        metadata: {name: worker-0.br1, creationTimestamp: ago(9d), labels: {nmstate.io/policy: br1, nmstate.io/node: worker-0}}
        status:
          desiredState: {interfaces: [{name: br1, type: linux-bridge, state: up}, {name: old0, state: absent}]}
          conditions:
            - {type: Available, status: 'True', reason: SuccessfullyConfigured, message: successfully reconciled}
            - {type: Failing, status: 'False', reason: SuccessfullyConfigured}
            - {type: Pending, status: 'False', reason: SuccessfullyConfigured}
            - {type: Aborted, status: 'False', reason: SuccessfullyConfigured}
      - apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkState
        metadata: {name: worker-0, creationTimestamp: ago(9d)}
        status: {currentState: {interfaces: [{name: br1, state: up}, {name: ens5, type: ethernet, state: down}]}}
