format: 1
id: os-build-step-failed
title: A step of an operating system image's build fails
severity: error
explanation: >-
  An instruction of the Containerfile or an extension fails, most often because a package cannot be found or its
  repository needs an entitlement. Or the registry refuses the base image's pull or the result's push. Each retry
  fails alike.
remedy: >-
  Correct the containerFile with `oc edit machineosconfig {{ config }}`, which starts a new build. RHEL packages need
  the Secret etc-pki-entitlement, and other repositories the ConfigMap etc-yum-repos-d, in
  openshift-machine-config-operator.
risk: disruptive
references:
  - openshift/machine-config-operator pkg/controller/build/buildrequest/assets/buildah-build.sh
  - openshift/machine-config-operator pkg/controller/build/constants

select:
  - messages:
      - '(?P<why>(?:Unable to find a match|Packages not found|Failed to download metadata for repo|Could not depsolve|nothing provides|There are no enabled repositories)\b.*)'
      - 'Error: (?P<why>(?:pushing image|creating build container|writing (?:blob|manifest)|trying to reuse blob).*)'
    channels: logs
    namespaces: openshift-machine-config-operator
    containers: image-build
    keyed_by: []
    count: 1
    # These words are any build's, so pasted text does not count.
    when: channel == 'logs'
    let: &let
      config: object.metadata.labels['machineconfiguration.openshift.io/machine-os-config']
      build: get('MachineOSBuild.machineconfiguration.openshift.io', object.metadata.labels['machineconfiguration.openshift.io/machine-os-build'])
    evidence:
      - label: the build stops here
    finding:
      title: "The node image of {{ config ?? 'a pool' }} cannot be built: {{ gist(why) }}"
  - messages: 'Error: building at STEP "(?P<step>.*)": .*'
    channels: logs
    namespaces: openshift-machine-config-operator
    containers: image-build
    count: 1
    when: channel == 'logs'
    let: *let
    evidence:
      - label: this instruction fails
  - objects: Pod
    namespaces: openshift-machine-config-operator
    each: containers
    let: *let
    when: item.name == 'image-build' && (item.state.terminated.exitCode != 0 || reason == 'CrashLoopBackOff')
    evidence:
      - {field: item.state, label: the build's container failed}

finding:
  title: The node image of {{ config ?? 'a pool' }} cannot be built, because a step of its build fails
  breaks: [workload, 'MachineOSBuild.machineconfiguration.openshift.io {{ build.metadata.name }}']
  variants:
    - when: object.status.phase == 'Succeeded' || build.condition('Succeeded').status == 'True'
      state: recovered
    - when: build.condition('Failed').status == 'True'
      state: active
    # The Job tries four times.
    - when: build.condition('Building').status == 'True'
      severity: warning
    - when: why.matches('^(pushing|creating build|writing|trying to reuse)')
      remedy: >-
        In `oc get machineosconfig {{ config }} -o yaml`, check that renderedImagePushSecret may push to
        renderedImagePushSpec, and that baseImagePullSecret may pull the release. A service account's token expires.
        Then rebuild.
      risk: disruptive

tests:
  - name: a package does not exist
    objects:
      - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineOSBuild, metadata: {name: worker-1a}, status: {conditions: [{type: Failed, status: 'True'}]}}
      - kind: Pod
        metadata: &pod
          namespace: openshift-machine-config-operator
          name: build-worker-1a-x2k4p
          labels: {machineconfiguration.openshift.io/machine-os-config: worker, machineconfiguration.openshift.io/machine-os-build: worker-1a}
        status: {phase: Failed, initContainerStatuses: [{name: image-build, state: {terminated: {exitCode: 1}}}]}
    logs: &missing
      - {container: openshift-machine-config-operator/build-worker-1a-x2k4p/image-build, from: 1h, lines: ['Error: Unable to find a match: htop', 'Error: building at STEP "RUN dnf install -y htop": while running runtime: exit status 1']}
    expect: error
    findings: 1
    says: [htop]
  - name: a retry succeeded
    objects:
      - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineOSBuild, metadata: {name: worker-1a}, status: {conditions: [{type: Succeeded, status: 'True'}]}}
      - {kind: Pod, metadata: *pod, status: {phase: Failed}}
    logs: *missing
    expect: recovered
