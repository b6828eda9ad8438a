format: 1
id: login-refused
title: The OAuth server refuses logins that the identity provider accepted
severity: warning
layer: authentication
component: apiserver-auth
explanation: >-
  The password or token was right, but the identity cannot be tied to a User, or the client that asks for
  the token has the wrong secret. The first follows the renaming of a provider or the deletion of a User
  without its Identity, and the user sees "Could not create user" or a 500. A wrong password, a user outside
  the allowed organisations, and one or two tries are harmless.
remedy: Compare `oc get user {{ user }} -o yaml` with `oc get identities`.
risk: read-only
references:
  - openshift/oauth-server pkg/userregistry/identitymapper/strategy_claim.go
  - openshift/oauth-server pkg/userregistry/identitymapper/provision.go
  - openshift/oauth-server pkg/userregistry/identitymapper/lookup.go
  - openshift/osin access.go
select:
  - messages: 'user "(?P<user>[^"]+)" cannot be claimed by identity "(?P<provider>[^":]+):[^"]*" because it is already mapped to \[(?P<other>[^\]]*)\]'
    channels: logs
    namespaces: openshift-authentication
    keyed_by: provider
    window: 30m
    evidence:
      - label: the name belongs to another identity
    finding:
      subject: users of identity provider {{ provider }}
      title: Logins through {{ provider }} are refused, since the user's name belongs to another identity
      remedy: >-
        See which identities have the name in `oc get user {{ user }} -o yaml`. Only if both are the same person, and the
        provider is trusted for every name that it gives, set its mappingMethod to add in the OAuth resource. Otherwise give one of them another name.
      risk: disruptive
  - messages:
      - '(?:AuthenticationError|with provider "[^"]+"): (?:users|useridentitymappings?)\.user\.openshift\.io "(?P<user>[^"]+)" not found'
      - 'lookup of user for "(?P<user>[^"]+)" failed: \S+ "[^"]*" not found'
    channels: logs
    namespaces: openshift-authentication
    keyed_by: user
    window: 30m
    evidence:
      - label: the identity leads to no User
    finding:
      subject: identities without a User
      title: Logins are refused, since the identity is tied to no User
      remedy: >-
        Look for an Identity whose User is gone or has another UID in `oc get identities`. Deleting that one Identity lets the
        next login make both anew. If the provider's mappingMethod is lookup, create the User and the mapping instead, if that person is meant to have access.
      risk: disruptive
  - messages: 'error=unauthorized_client, .*get_client=client check failed, client_id=(?P<client>\S+)'
    channels: logs
    namespaces: openshift-authentication
    window: 30m
    evidence:
      - label: the client's secret is wrong
    finding:
      subject: OAuth client {{ client }}
      title: The OAuth server refuses the secret of client {{ client }}, so nobody logs in to it
      remedy: >-
        Give the application the secret that its OAuthClient or service account holds now, and restart it if it reads that only at its start.
      risk: disruptive

tests:
  - name: the provider was renamed
    logs:
      - container: openshift-authentication/oauth-0/oauth-openshift
        repeat: 3
        lines:
          - &claimed 'E0615 10:00:00.000000 1 errorpage.go:28] AuthenticationError: user "ann" cannot be claimed by identity "sso:ann" because it is already mapped to [corp:ann]'
          - 'E0615 10:00:00.000000 1 errorpage.go:28] AuthenticationError: user "bob" cannot be claimed by identity "sso:bob" because it is already mapped to [corp:bob]'
    expect: warning
    findings: 1
    says: [Logins through sso, oc get user bob]
  - name: a User was deleted without its Identity
    logs:
      - {container: openshift-authentication/oauth-0/oauth-openshift, repeat: 5, lines: ['Error authenticating "ann" with provider "corp": users.user.openshift.io "ann" not found']}
    expect: warning
  - name: the console has an old secret
    logs:
      - {container: openshift-authentication/oauth-0/oauth-openshift, repeat: 9, lines: ['osin: error=unauthorized_client, internal_error=<nil> get_client=client check failed, client_id=console']}
    expect: warning
    subject: OAuth client console
  - name: wrong passwords, strangers and one try
    logs:
      - {container: openshift-authentication/oauth-0/oauth-openshift, repeat: 40, lines: ['Login with provider "corp" failed for "ann"', 'AuthenticationError: User eve is not a member of any allowed organizations [shop] (user is a member of [])']}
      - {container: openshift-authentication/oauth-0/oauth-openshift, lines: [*claimed]}
    expect: quiet
