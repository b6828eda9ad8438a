tests:
  - name: the alarm is raised
    files:
      etcd_info/alarm_list.json: '{"alarms":[{"memberID":161,"alarm":1}]}'
      etcd_info/endpoint_status.json: '[{"Status":{"dbSize":8589934592,"dbSizeInUse":6442450944}}]'
      etcd_info/object_count.json: '{"pods":"900","secrets":"410000"}'
    expect: error
    cites: ['"alarm":1', dbSize]
    says: [free 2.0 GiB, 410000 secrets and 900 pods, alarm disarm]
  - name: a status reports the alarm, and the counts are rows
    files:
      etcd_info/alarm_list.json: '{}'
      etcd_info/endpoint_status.json: '[{"Status":{"dbSize":8589934592,"errors":["memberID:161 alarm:NOSPACE "]}}]'
      etcd_info/object_count.json: '{"etcd_resources":[{"object_count":70000,"object_name":"events"}]}'
    expect: error
    says: [70000 events]
  - name: a pasted refusal
    paste: 'Error from server: etcdserver: mvcc: database space exceeded'
    expect: error
  - name: the alarm was disarmed
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-master-0/kube-apiserver, lines: ['etcdserver: mvcc: database space exceeded'], repeat: 50, from: 3h, until: 2h}
    files: {etcd_info/alarm_list.json: '{}'}
    expect: recovered
  - name: another alarm
    files: {etcd_info/alarm_list.json: '{"alarms":[{"memberID":161,"alarm":2}]}'}
    expect: quiet
  - name: the member raises the alarm
    paste: |
      {"level":"warn","ts":"2024-03-01T10:00:00.000Z","msg":"message exceeded backend quota; raising alarm","quota-size-bytes":8589934592}
    expect: error
