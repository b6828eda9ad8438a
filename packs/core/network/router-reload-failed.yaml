format: 1
id: router-reload-failed
title: A router cannot reload HAProxy
severity: error
layer: ingress
component: Networking / router
explanation: >-
  HAProxy refuses its new configuration, usually because of one route's certificate or annotation, or a
  custom template. The old process serves on with stale endpoints, and a new router never gets ready. It is
  harmless when a later reload succeeds.
remedy: >-
  Read the ALERT lines after the error in `oc -n {{ namespace }} logs {{ resource }}`, and correct the route or the
  template that they name. Keep the running routers until then, since a new one cannot start on that configuration. If
  there is no ALERT line, restart one router pod, and the next only once it is ready.
risk: disruptive
references:
  - https://github.com/openshift/router/issues/471
  - openshift/router pkg/router/template/router.go
select:
  - messages: 'error reloading router: [^"\\\n]+'
    channels: logs
    containers: router
    recovered_by: router reloaded
    evidence:
      - label: the reload fails
finding:
  title: "{{ workload ?? 'A router' }} cannot reload HAProxy, so changes to routes have no effect"
  breaks: operator ingress

tests:
  - name: every reload fails
    logs:
      - {container: openshift-ingress/router-a/router, repeat: 20, lines: ['error reloading router: exit status 1']}
    expect: warning
    says: [Keep the running routers]
  - name: a later reload works
    paste: |
      E0312 09:14:07.113000 1 limiter.go:165] error reloading router: exit status 1
      I0312 09:14:12.113000 1 router.go:669] "msg"="router reloaded" "logger"="template"
    expect: recovered
  - name: HAProxy runs in a container of its own, and answers in its own words
    logs:
      - {container: openshift-ingress/router-a/router, repeat: 20, lines: ['"error"="error reloading router: Success=0"']}
    expect: warning
