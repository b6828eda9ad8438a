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
  Correct the field or line that the message names; `openshift-install explain installconfig` describes each field.
  Try it on a copy with `openshift-install create manifests --dir COPY`, since the installer consumes the file.
risk: disruptive
references:
  - https://github.com/openshift/installer/issues/4593
  - openshift/installer pkg/asset/installconfig/installconfigbase.go
select:
  - messages: 'failed to load asset "Install Config": (?:failed to create install config: )?(?:invalid "install-config\.yaml" file: )?(?<why>[^\n]+)'
    channels: statuses
    keyed_by: []
    recovered_by: Consuming Install Config from target directory
    evidence:
      - {capture: why, label: what is wrong with the file}
finding:
  subject: install-config.yaml
  variants:
    - when: why.matches('failed to create an? [a-z ]+ client|Authentication failed')
      title: 'The installer cannot log in to the cloud to check install-config.yaml: {{ gist(why) }}'
      remedy: >-
        The file may be right: the installer checks it against the cloud, and could not log in. Correct the
        credentials and the CA that it reads on this host, and test them with the cloud's own client.
      risk: disruptive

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
  - name: the cloud refuses the login
    paste: |
      level=error msg=failed to fetch Master Machines: failed to load asset "Install Config": failed to create install config: failed to create a network client: Authentication failed
    expect: error
    says: ['could not log in']
    never_says: ['Correct the field']
