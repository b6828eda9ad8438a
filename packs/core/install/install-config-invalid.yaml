format: 1
id: install-config-invalid
title: The installer rejects install-config.yaml
severity: error
layer: infrastructure
component: Installer / openshift-installer
explanation: >-
  The file cannot be parsed, or a value is invalid or does not fit the platform, so nothing is created. It is
  harmless when a later run accepts the file.
remedy: >-
  Correct the field or line that the message names, and try it on a copy with
  `openshift-install create manifests --dir COPY`, since the installer consumes the file.
risk: disruptive
references:
  - https://github.com/openshift/installer/issues/4593
select:
  - messages: 'failed to load asset "Install Config": (?:failed to create install config: )?(?:invalid "install-config\.yaml" file: )?(?<why>[^\n]+)'
    channels: statuses
    keyed_by: []
    recovered_by: Consuming Install Config from target directory
    evidence:
      - {capture: why, label: what is wrong with the file}
finding:
  subject: install-config.yaml

tests:
  - name: a value is invalid
    paste: 'FATAL failed to fetch Master Machines: failed to load asset "Install Config": invalid "install-config.yaml" file: compute[0].replicas: Invalid value: -1: number of replicas must not be negative'
    expect: error
    cites: ["compute[0].replicas"]
  - name: the next run accepts it
    paste: |
      FATAL failed to fetch Master Machines: failed to load asset "Install Config": failed to unmarshal install-config.yaml
      INFO Consuming Install Config from target directory
    expect: recovered
