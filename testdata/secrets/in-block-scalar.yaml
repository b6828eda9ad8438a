apiVersion: v1
kind: Pod
metadata:
  name: web-0
  namespace: openshift-shop
spec:
  containers:
  - name: app
    env:
    - name: API_TOKEN
      value: |
        first
        Zq1Block7Abc123xyz9
    - name: A_PASSWORD
      value: |
        first
        Zq2Block7Abc123xyz9
    - name: B_TOKEN
      value: "Zq3Quoted7Abc123xyz9\n"
    - name: C_PASSWORD
      value: "Zq4Quoted7Abc123xyz9\n"
    - name: D_TOKEN
      value: 'Zq5Single7Abc123xyz9

        '
    - name: E_TOKEN
      value: |
        Zq6Block7Abc123xyz9
        Zq7Block7Abc123xyz9
status:
  phase: Running
  containerStatuses:
  - {name: app, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-01T11:59:00Z"}}}
