format: 1
id: apiservice-unavailable
title: An aggregated API is unavailable
severity: error
role: symptom
layer: aggregated-apis
explanation: >-
  kube-apiserver cannot reach the server behind an APIService. That API is gone, and discovery
  fails for everyone: namespaces stay Terminating and garbage collection stops. An APIService whose
  Service no longer exists was left by a removed add-on. It is normal for a few minutes while the
  backing pods roll out.
remedy: >-
  Find the API's Service in `oc get apiservices`, and see why the pods behind it do not answer.
risk: read-only
references:
  - k8s.io/kube-aggregator/pkg/controllers/status/remote/remote_available_controller.go
  - openshift/library-go pkg/operator/apiserver/controller/apiservice/apiservice_controller.go
  - openshift/runbooks alerts/cluster-kube-apiserver-operator/KubeAggregatedAPIErrors.md
reads: Service
select:
  - objects: APIService
    each: conditions
    # The resource metrics API is metrics-api-down's.
    when: item.type == 'Available' && item.status == 'False' && name != 'v1beta1.metrics.k8s.io'
    let:
      home: object.spec.service.namespace
      service: object.spec.service.name
      backend: behind('Deployment', home, service)[0].metadata.name
      operator: >-
        home == 'openshift-apiserver' ? home : home == 'openshift-oauth-apiserver' ? 'authentication'
        : home == 'openshift-operator-lifecycle-manager' ? 'operator-lifecycle-manager-packageserver' : ''
      groups: >-
        objects('APIService').filter(other, other.spec.service.namespace == home && other.spec.service.name == service
        && other.condition('Available').status == 'False').map(other, other.spec.group).distinct()
    evidence:
      - {field: item.message, label: why kube-apiserver cannot use it}
    finding:
      subject: Service {{ home }}/{{ service }}
      title: 'The aggregated API {{ groups }} is unavailable: {{ reason }}'
      remedy: >-
        Repair the pods behind its Service: `oc -n {{ home }} get endpoints/{{ service }} -o wide` and
        `oc -n {{ home }} get pods -o wide`. If they are ready, check the pod network from the control plane nodes to them.
      risk: disruptive
      concerns: Service {{ home }}/{{ service }}
      breaks: [object, 'api-group {{ object.spec.group }}', discovery, 'operator {{ operator }}']
      suspects: ['Service {{ home }}/{{ service }}', 'Deployment {{ home }}/{{ backend ?? service }}', 'operator {{ operator }}']
      variants:
        - when: reason == 'ServiceNotFound' && operator != ''
          remedy: >-
            Do not delete the APIService, which is the platform's. Find out why its operator has not restored the
            Service: `oc describe clusteroperator {{ operator }}`.
          risk: read-only
        - when: reason == 'ServiceNotFound'
          role: cause
          title: APIService {{ name }} points at Service {{ home }}/{{ service }}, which does not exist
          remedy: >-
            Delete the APIService only if its add-on is gone for good: `oc delete apiservice {{ name }}`. Otherwise
            reinstall the add-on, or for one of the platform's, find out why its operator has not restored the
            Service.
          risk: destructive
        - when: reason == 'FailedDiscoveryCheck' && message.matches('(?i)timeout|deadline exceeded|no route to host')
          suspects: ['Deployment {{ home }}/{{ backend ?? service }}', 'operator {{ operator }}', operator network]
  - messages:
      - 'APIServicesAvailable: (?:"(?<group>[a-z.]+)\.v1" is not ready|apiservices\.apiregistration\.k8s\.io/v1\.[a-z.]+: not available).*'
      - '\bv\d\w*\.(?<group>[a-z0-9.-]+) failed with: failing or missing response from.*'
      - 'Error from server \(ServiceUnavailable\): the server is currently unable to handle the request \(\w+ [a-z]+\.(?<group>[a-z0-9.-]+)'
    channels: statuses
    let:
      served: objects('APIService').filter(api, api.spec.group == group)[0].spec.service.namespace
    when: >-
      group != 'metrics.k8s.io' && kind in ['', 'ClusterOperator']
      && !objects('APIService').exists(api, api.condition('Available').status == 'False')
    evidence:
      - label: this API does not answer
    finding:
      title: The aggregated API {{ group }} is unavailable
      breaks: ['api-group {{ group }}', discovery]
      suspects: object
      variants:
        - when: objects('APIService').exists(api, api.spec.group == group && api.condition('Available').status == 'True')
          remedy: >-
            Its APIService is Available, so only some requests fail. Look for a server that is down or restarts in `oc
            -n {{ served }} get pods -o wide`, and check the pod network from each control plane node to them.
          risk: read-only
finding:
  grace: 3m
tests:
  - name: two APIs share a server that has no ready pod
    objects:
      - kind: APIService
        metadata: {name: v1.route.openshift.io}
        spec: {group: route.openshift.io, service: &api {namespace: openshift-apiserver, name: api}}
        status: &down {conditions: [{type: Available, status: "False", reason: MissingEndpoints, lastTransitionTime: ago(30m), message: 'endpoints for service/api in "openshift-apiserver" have no addresses with port name "https"'}]}
      - {kind: APIService, metadata: {name: v1.image.openshift.io}, spec: {group: image.openshift.io, service: *api}, status: *down}
      - {kind: Service, metadata: *api, spec: {selector: {apiserver: "true"}}}
      - {kind: Deployment, metadata: {namespace: openshift-apiserver, name: apiserver}, spec: {template: {metadata: {labels: {apiserver: "true"}}}}}
    expect: error
    findings: 1
    says: [image.openshift.io and route.openshift.io]
  - name: an add-on left its APIService behind
    objects:
      - kind: APIService
        metadata: {name: v1.widgets.example.test}
        spec: {group: widgets.example.test, service: {namespace: widgets, name: api}}
        status: {conditions: [{type: Available, status: "False", reason: ServiceNotFound, lastTransitionTime: ago(3d), message: service/api in "widgets" is not present}]}
    expect: error
    says: [oc delete apiservice v1.widgets.example.test]
  - name: an operator's status
    paste: 'openshift-apiserver 4.14.3 False False False 9m APIServicesAvailable: "route.openshift.io.v1" is not ready: 503 (the server is currently unable to handle the request)'
    expect: error
  - name: a pasted table
    paste: v1.widgets.example.test   widgets/api   False (FailedDiscoveryCheck)   9d
    expect: error
  - name: a pasted log line
    paste: 'E0615 11:00:00.000000 1 available_controller.go:460] v1.widgets.example.test failed with: failing or missing response from https://10.128.2.8:8443/apis/widgets.example.test/v1: i/o timeout'
    expect: error
  - name: the API is available
    objects:
      - {kind: APIService, metadata: {name: v1.route.openshift.io}, spec: {service: *api}, status: {conditions: [{type: Available, status: "True", message: all checks passed}]}}
    expect: quiet
  - name: as oc tells it
    paste: |
      Error from server (ServiceUnavailable): the server is currently unable to handle the request (get routes.route.openshift.io)
    expect: error
    says: [route.openshift.io]
  - name: an operator complains although the APIService is Available
    objects:
      - kind: APIService
        metadata: {name: v1.user.openshift.io}
        spec: {group: user.openshift.io, service: {namespace: openshift-oauth-apiserver, name: api}}
        status: {conditions: [{type: Available, status: 'True', lastTransitionTime: ago(1h)}]}
      - kind: ClusterOperator
        metadata: {name: authentication}
        status: {conditions: [{type: Available, status: 'False', lastTransitionTime: ago(30m), message: 'APIServicesAvailable: "user.openshift.io.v1" is not ready: an attempt failed'}]}
    expect: error
    says: [oc -n openshift-oauth-apiserver get pods]
    never_says: [grep False]
  - name: an APIService of the platform's is not to be deleted
    objects:
      - kind: APIService
        metadata: {name: v1.route.openshift.io}
        spec: {group: route.openshift.io, service: {namespace: openshift-apiserver, name: api}}
        status: {conditions: [{type: Available, status: 'False', reason: ServiceNotFound, lastTransitionTime: ago(1h), message: service/api in "openshift-apiserver" is not present}]}
    expect: error
    says: [describe clusteroperator openshift-apiserver]
    never_says: [oc delete]
