format: 1
id: ignition-fetch-failed
title: A new host cannot get its Ignition configuration
severity: error
role: symptom
layer: infrastructure
component: Installer / openshift-installer
explanation: >-
  A host fetches its configuration from port 22623 of api-int at its first boot, and retries until it gets
  it. The first attempts fail while its network comes up, and workers get "Internal Server Error" until the
  bootstrap is over, since the bootstrap host serves only masters.
remedy: >-
  Check that api-int resolves, and that its load balancer passes port 22623 to the masters, and no longer to a
  bootstrap host that has finished. A certificate error means that the Ignition files are from another
  install, or a wrong clock.
risk: read-only
references:
  - https://github.com/okd-project/okd/issues/174
  - https://github.com/okd-project/okd/issues/98
  - coreos/ignition internal/resource/http.go
  - coreos/ignition internal/exec/engine.go
  - openshift/machine-config-operator pkg/server/bootstrap_server.go
select:
  - messages:
      - 'GET error: Get "?https?://\S+/config/[^\n]+'
      - 'GET result: (?:Internal Server Error|Bad Gateway|Service Unavailable|Gateway Timeout)'
      - ':22623/config/\S+: attempt #\d\d+'
    channels: journals
    recovered_by: 'GET result: OK'
    evidence:
      - label: the fetch fails
  - messages: 'failed to (?:fetch|acquire) config: (?:unsupported config version|config is not valid)'
    channels: journals
    evidence:
      - label: Ignition cannot read what it got
    finding:
      title: A new host cannot read its Ignition configuration
      remedy: Boot the image that belongs to the installer, which `openshift-install coreos print-stream-json` names, and make the Ignition files in an empty directory.
      risk: disruptive
finding:
  subject: Ignition

tests:
  - name: the server is down
    paste: |
      [  40.247110] ignition[527]: GET error: Get "https://api-int.lab.example.com:22623/config/master": EOF
    expect: error
  - name: a worker asks the bootstrap host
    paste: '[ 925.447099] ignition[665]: GET result: Internal Server Error'
    expect: error
  - name: the image is from another release
    paste: '[    6.141473] ignition[637]: failed to fetch config: unsupported config version'
    expect: error
    says: [print-stream-json]
  - name: a retry works
    paste: |
      [   4.247110] ignition[527]: GET error: Get "https://api-int.lab.example.com:22623/config/master": EOF
      [   9.247110] ignition[527]: GET result: OK
    expect: recovered
  - name: only the count of attempts shows it
    paste: |
      ignition[776]: GET https://api-int.example.com:22623/config/worker: attempt #140
    expect: error
  - name: a first retry
    paste: |
      ignition[776]: GET https://api-int.example.com:22623/config/worker: attempt #2
    expect: quiet
  - name: a proxy or balancer has no backend
    paste: |
      ignition[812]: GET result: Service Unavailable
    expect: error
