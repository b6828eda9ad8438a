format: 1
id: oauth-route-unreachable
title: The OAuth server cannot be reached through its route
severity: error
role: symptom
explanation: >-
  The authentication operator fetches the OAuth server's health through its public route. While that
  fails nobody can log in, and the console is down. The fault is usually on the way there: in the DNS
  record of the apps domain, the load balancer, a proxy or the routers. It is harmless for a few minutes
  while the routers or the OAuth server roll out.
remedy: >-
  Check that the routers run, with `oc -n openshift-ingress get pods -o wide`, and that the load balancer
  passes port 443 to their nodes. Try the path from inside the cluster:
  `oc -n openshift-authentication-operator exec deployment/authentication-operator -- curl -kv https://{{ host }}/healthz`.
risk: read-only
references:
  - openshift/cluster-authentication-operator pkg/controllers/oauthendpoints/oauth_endpoints_controller.go
  - openshift/cluster-authentication-operator pkg/libs/endpointaccessible/endpoint_accessible_controller.go
  - openshift/openshift-docs modules/customize-certificates-replace-default-router.adoc

select:
  - messages: 'OAuth(?:ServerRoute|RouteCheck)EndpointAccessibleController(?:Available|Degraded): (?P<error>(?:(?:Get )?"?https://(?P<host>[\w.-]+))?.+)'
    channels: [statuses]
    keyed_by: []
    when: kind != 'ClusterVersion'
    evidence:
      - {capture: error, label: the health check through the route fails}
  - messages: '(?P<error>route is not available at canonical host (?P<host>oauth-openshift[\w.-]*\w))'
    channels: [statuses]
    keyed_by: []
    when: kind != 'ClusterVersion'
    evidence:
      - {capture: error, label: no router has admitted the route}
  - messages: 'request to OAuth issuer endpoint https://(?P<host>[\w.-]+)\S* failed: (?P<error>.+)'
    channels: [statuses]
    keyed_by: []
    evidence:
      - {capture: error, label: the console cannot reach it}
  - messages: 'RouteHealthDegraded: failed to GET route: (?P<error>.+)'
    channels: [statuses]
    keyed_by: []
    # The console has a condition of the same name.
    when: name == 'authentication' || (channel != 'statuses' && !match.contains('console'))
    evidence:
      - {capture: error, label: the health check through the route fails}

finding:
  subject: Route openshift-authentication/oauth-openshift
  title: The OAuth server cannot be reached at {{ host ?? 'its route' }}
  grace: 5m
  breaks: [operator authentication, operator console]
  suspects: [operator ingress, "address {{ host }}"]
  variants:
    - when: error.contains('no such host') || error.contains('server misbehaving')
      title: The name {{ host ?? 'of the OAuth route' }} does not resolve, so nobody can log in
      suspects: [operator ingress, operator dns, "address {{ host }}"]
      remedy: >-
        Create the wildcard DNS record for the apps domain, on the servers that the nodes use. Then check it
        from inside the cluster:
        `oc -n openshift-authentication-operator exec deployment/authentication-operator -- getent hosts {{ host }}`.
      risk: disruptive
    - when: error.contains('x509:')
      title: The OAuth route's certificate is rejected, so nobody can log in
      remedy: >-
        Give the routers a valid certificate with its whole chain, and add its CA to the bundle that
        `oc get proxy cluster -o yaml` names as trustedCA.
      risk: disruptive

tests:
  - name: the connection is closed
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Available
              status: "False"
              lastTransitionTime: ago(40m)
              message: 'OAuthServerRouteEndpointAccessibleControllerAvailable: Get "https://oauth-openshift.apps.example.com/healthz": EOF'
    expect: error
    says: [curl -kv https://oauth-openshift.apps.example.com/healthz]
  - name: the wording of 4.6, without a DNS record
    paste: 'OAuthRouteCheckEndpointAccessibleControllerDegraded: Get "https://oauth-openshift.apps.example.com/healthz": dial tcp: lookup oauth-openshift.apps.example.com on 172.30.0.10:53: no such host'
    expect: error
    says: [wildcard DNS record]
  - name: the wording of 4.2
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'RouteHealthDegraded: failed to GET route: x509: certificate signed by unknown authority'
    expect: error
    says: [whole chain]
  - name: the routers are rolling out
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Available
              status: "False"
              lastTransitionTime: ago(1m)
              message: 'OAuthServerRouteEndpointAccessibleControllerAvailable: Get "https://oauth-openshift.apps.example.com/healthz": EOF'
    expect: info
  - name: the console's own route
    objects:
      - kind: ClusterOperator
        metadata: {name: console}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'RouteHealthDegraded: failed to GET route: EOF'
    expect: quiet
  - name: the console's wording
    paste: |
      auth: error contacting auth provider (retrying in 10s): request to OAuth issuer endpoint https://oauth-openshift.apps.example.com/oauth/token failed: Head https://oauth-openshift.apps.example.com: EOF
    expect: error
  - name: no router admits it
    paste: |
      failed with: failed handling the route: route is not available at canonical host oauth-openshift.apps.example.com: []
    expect: error
    says: [oauth-openshift.apps.example.com]
