format: 1
id: image-needs-fixed-user
title: An image does not work under the user that OpenShift assigns
severity: error
explanation: >-
  The restricted constraints run a container under an arbitrary user in group 0. An image that expects root
  or a user of its own may not enter or write its directories, and exits. It is harmless when the container
  runs on regardless.
remedy: >-
  Use an image whose directories group 0 may write, or mount an emptyDir over them. Failing that, give the workload a
  service account of its own, and allow that the image's user with `oc -n {{ namespace }} adm policy add-scc-to-user
  anyuid -z {{ account }}`. Any pod with that account may then run as root.
risk: disruptive
references:
  - https://github.com/openshift/origin/issues/4078
  - opencontainers/runc libcontainer/init_linux.go
  - containers/crun src/libcrun/container.c
select:
  - messages:
      - 'chdir to cwd \("[^"]*"\) set in config\.json failed: \W*permission denied'
      - 'chdir (?:to )?`[^`]+`: Permission denied'
      - '\[emerg\] .*failed \(13: Permission denied\)'
      - 'mkdir: (?:cannot|can.t) create directory \S+ Permission denied'
      - '/etc/passwd: Permission denied'
      - 'chown: changing ownership of \S+ Operation not permitted'
    channels: [logs, statuses]
    let:
      account: "object.spec.serviceAccountName == 'default' ? '' : object.spec.serviceAccountName"
    when: "!isPlatform(namespace) && (channel != 'logs' || object.condition('Ready').status == 'False')"
    evidence:
      - label: the assigned user may not do this
finding:
  title: "{{ workload ?? 'A container' }} is denied its own files under the user that it runs as"
  variants:
    - when: namespace != ''
      severity: warning
    - when: >-
        has(object.metadata.annotations) && object.metadata.annotations['openshift.io/scc'] in ['anyuid',
        'privileged', 'nonroot', 'nonroot-v2']
      remedy: >-
        The pod may already choose its user, so wider rights would not help. Compare its `runAsUser` and `fsGroup`
        with the owner of that path, in the image or on the volume.
      risk: read-only

tests:
  - name: nginx cannot make its cache
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {serviceAccountName: web}, status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}
    logs:
      - {container: shop/web-0/web, repeat: 9, lines: ['nginx: [emerg] mkdir() "/var/cache/nginx/proxy_temp" failed (13: Permission denied)']}
    expect: warning
    says: [anyuid -z web]
  - name: the working directory is closed
    paste: 'starting container process caused: chdir to cwd (\"/home/ledger\") set in config.json failed: permission denied'
    expect: error
  - name: an entry point makes a directory
    paste: "mkdir: cannot create directory '/run/ledger': Permission denied"
    expect: error
  - name: the container runs on
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
    logs:
      - {container: shop/web-0/web, repeat: 9, lines: ["chown: changing ownership of '/data': Operation not permitted"]}
    expect: quiet
  - name: its entry point adds a user
    paste: |
      /entrypoint.sh: line 10: /etc/passwd: Permission denied
    expect: error
  - name: crun may not enter the working directory
    paste: 'Error: container create failed: chdir `/home/ledger`: Permission denied'
    expect: error
  - name: the namespace's default account is not given root
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {serviceAccountName: default}, status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}
    logs: &denied
      - {container: shop/web-0/web, repeat: 9, lines: ["mkdir: cannot create directory '/data/a': Permission denied"]}
    expect: warning
    never_says: [-z default]
  - name: the pod may choose its user already
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0, annotations: {openshift.io/scc: anyuid}}, status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}
    logs: *denied
    expect: warning
    never_says: [add-scc-to-user]
