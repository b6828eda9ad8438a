format: 1
id: metallb-config-invalid
title: MetalLB rejects its configuration
severity: error
explanation: >-
  One invalid pool, peer or advertisement makes MetalLB ignore the whole new configuration. Running pods keep the last
  good one, and a pod that restarts has none.
remedy: >-
  Correct the object that the error names, among `oc -n {{ namespace }} get
  ipaddresspools,bgppeers,bfdprofiles,l2advertisements,bgpadvertisements`. Do not restart the speakers until then.
risk: disruptive
references:
  - metallb/metallb internal/config/config.go
  - metallb/metallb api/v1beta1/configurationstate_types.go

select:
  - objects: ConfigurationState.metallb.io
    let:
      why: object.status.errorSummary
    when: object.status.result == 'Invalid'
    evidence:
      - {field: object.status.errorSummary, label: why it is rejected}
  - messages:
      - '"error":"(?P<why>[^{]*?)",.*"failed to parse the configuration"'
      - '(?:Config|Pool)Reconciler.*"error":"(?P<why>[^{]*?(?:overlaps with already defined|parsing (?:peer|address pool|bfd profile|community)|duplicate definition|non existing bfd)[^{]*?)",'
    channels: logs
    namespaces: ['*metallb*']
    keyed_by: []
    count: 1
    window: 24h
    recovered_by: config reloaded
    evidence:
      - label: why it is rejected

finding:
  subject: MetalLB's configuration
  title: "MetalLB ignores its configuration: {{ gist(why) }}"
  breaks: object

tests:
  - name: two pools overlap
    objects:
      - {apiVersion: metallb.io/v1beta1, kind: ConfigurationState, metadata: {namespace: metallb-system, name: controller}, status: {result: Invalid, errorSummary: 'CIDR "192.0.2.0/28" in pool "b" overlaps with already defined CIDR "192.0.2.0/24"'}}
    expect: error
  - name: in a speaker's log
    logs:
      - &bad {container: metallb-system/speaker-x2k4p/speaker, from: 1h, lines: ['{"controller":"ConfigReconciler","error":"parsing peer tor invalid BGPPeer address \"tor1\"","level":"error"}']}
    expect: warning
  - name: it was corrected
    logs:
      - *bad
      - {container: metallb-system/speaker-x2k4p/speaker, from: 20m, lines: ['{"controller":"ConfigReconciler","event":"config reloaded","level":"info"}']}
    expect: recovered
