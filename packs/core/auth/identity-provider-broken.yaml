format: 1
id: identity-provider-broken
title: Logins through an identity provider fail
severity: error
layer: authentication
component: apiserver-auth
explanation: >-
  The authentication operator cannot set up an identity provider, or the OAuth server cannot talk to it,
  so nobody logs in through it. The usual causes are a missing Secret or CA, a wrong URL, and an expired
  bind password or client secret. A user's wrong password is not logged in this way.
remedy: >-
  Compare the provider's entry in `oc get oauth cluster -o yaml` with the error. The Secrets and
  ConfigMaps that it names must be in openshift-config, and its URL must be reachable from the pods in
  openshift-authentication.
risk: read-only
references:
  - openshift/cluster-authentication-operator pkg/controllers/configobservation/oauth/idp_conversions.go
  - https://github.com/openshift/cluster-authentication-operator/issues/164
  - openshift/oauth-server pkg/server/login/login.go
  - openshift/oauth-server pkg/authenticator/request/basicauthrequest/basicauth.go
  - openshift/oauth-server pkg/server/errorpage/errorpage.go

select:
  - messages: 'failed to apply IDP (?P<provider>.+?) config: (?P<error>.+)'
    channels: [statuses]
    keyed_by: provider
    evidence:
      - label: the provider cannot be set up
    finding:
      title: "The identity provider {{ provider }} cannot be set up: {{ error }}"
      breaks: operator authentication
  - messages:
      - 'Error authenticating (?:login )?"[^"]*" with provider "(?P<provider>[^"]+)": (?P<error>.+)'
      - 'errorpage\.go:\d+\] AuthenticationError: (?P<error>.+)'
    channels: [logs]
    namespaces: openshift-authentication
    keyed_by: []
    count: 5
    window: 30m
    # The error page repeats a password login's error without the provider's name.
    when: channel == 'paste' || provider != '' || !error.startsWith('LDAP ')
    # These concern one user, not the provider.
    unless: [cannot be claimed by identity, could not find user, not a member of any allowed, state is invalid, CSRF, access_denied, Empty password not allowed]
    evidence:
      - {capture: error, label: a login fails on this}
    finding:
      title: "Logins through {{ provider ?? 'an identity provider' }} fail: {{ error }}"

finding:
  subject: identity provider {{ provider ?? 'of the OAuth server' }}
  variants:
    - when: error.contains('certificate signed by unknown authority')
      remedy: >-
        Put the CA that signed the provider's certificate under the key ca.crt of a ConfigMap in openshift-config,
        and name that as the provider's `ca` in `oc edit oauth cluster`. Do not turn verification off.
      risk: disruptive
    - when: error.contains('LDAP Result Code 49')
      remedy: >-
        The directory refuses the search account. Check its bindDN in `oc get oauth cluster -o yaml`, unlock it, and
        put its password under the key bindPassword of the Secret in openshift-config that the provider names.
      risk: disruptive

tests:
  - name: its CA is not trusted
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'OAuthServerConfigObservationDegraded: failed to apply IDP company sso config: x509: certificate signed by unknown authority'
    expect: error
    subject: identity provider company sso
  - name: the directory refuses the bind account
    logs:
      - {container: openshift-authentication/oauth-0/oauth-openshift, repeat: 12, lines: ['Error authenticating "ann" with provider "corp": LDAP Result Code 49 "Invalid Credentials"']}
    expect: warning
    says: [Logins through corp fail]
  - name: the token exchange fails
    paste: 'E0615 10:00:00.000000 1 errorpage.go:28] AuthenticationError: unauthorized_client'
    expect: error
  - name: one user has two identities
    logs:
      - {container: openshift-authentication/oauth-0/oauth-openshift, repeat: 12, lines: ['E0615 10:00:00.000000 1 errorpage.go:28] AuthenticationError: user "ann" cannot be claimed by identity "sso:ann" because it is already mapped to [corp:ann]']}
    expect: quiet
  - name: the error page repeats a login that met an unknown CA
    logs:
      - container: openshift-authentication/oauth-openshift-0/oauth-openshift
        repeat: 9
        lines:
          - 'E0301 10:00:00.000000 1 basicauth.go:45] Error authenticating login "ann" with provider "corp": LDAP Result Code 200 "Network Error": x509: certificate signed by unknown authority'
          - 'E0301 10:00:00.000000 1 errorpage.go:28] AuthenticationError: LDAP Result Code 200 "Network Error": x509: certificate signed by unknown authority'
    expect: warning
    findings: 1
    says: [the key ca.crt]
  - name: the search account is refused
    paste: |
      Error authenticating "ann" with provider "corp": LDAP Result Code 49 "Invalid Credentials"
    expect: error
    says: ['bindPassword']
