apiVersion: config.openshift.io/v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: authentication}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: console}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: dns}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: etcd}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: image-registry}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: ingress}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: insights}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: kube-apiserver}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: kube-controller-manager}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: kube-scheduler}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: machine-config}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: monitoring}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: network}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: operator-lifecycle-manager}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: storage}
  status:
    conditions:
    - {type: Available, status: 'True'}
    - {type: Upgradeable, status: 'True'}
kind: ClusterOperatorList
