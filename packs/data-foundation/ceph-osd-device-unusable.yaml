format: 1
id: ceph-osd-device-unusable
title: An OSD cannot open its disk
severity: error
explanation: >-
  The OSD's device is gone, has another name since the node rebooted, or is still locked by an earlier process.
  Its data is usually intact.
remedy: >-
  Compare `oc debug node/{{ node }} -- chroot /host lsblk -f` with the device in the message, and reattach the
  disk or mend the link to it, best by a name under `/dev/disk/by-id`. Check the disk's serial number first,
  since Rook may format another disk that the link leads to. Do not wipe the disk or delete the OSD's claim.
risk: disruptive
references:
  - rook/rook pkg/operator/ceph/cluster/osd/activate-osd.sh
  - https://github.com/rook/rook/issues/12708
  - https://github.com/rook/rook/issues/7943

select:
  - messages:
      - no disk found with OSD ID \d+
      - '(?:failed to read label for|_read_bdev_label failed to open) \S+ \(\d+\) .*'
      - 'unable to open OSD superblock on \S+ .*'
      - _lock_fsid failed to lock \S+
    channels: [logs]
    containers: [osd, activate, expand-bluefs, blkdevmapper]
    # The script that holds the first wording is itself traced.
    unless: ['sys\.exit']
    evidence:
      - label: the disk cannot be opened

finding:
  title: "{{ workload ?? 'An OSD' }} cannot find or open its disk"
  breaks: [workload, Ceph.ceph.rook.io OSDs]
  variants:
    - when: match.contains('_lock_fsid')
      title: "{{ workload ?? 'An OSD' }} finds its disk locked by another process"
      remedy: >-
        Look for an earlier process of this OSD with `oc debug node/{{ node }} -- chroot /host ps -C ceph-osd
        -f`. If one hangs, and the OSDs and monitors of all other nodes are up, drain that node and reboot it.
        Do not wipe the disk.
      risk: disruptive

tests:
  - name: the device was renamed
    objects:
      - {kind: Pod, metadata: {name: rook-ceph-osd-1-a, namespace: openshift-storage}, spec: {nodeName: worker-1}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
    logs:
      - {container: &activate openshift-storage/rook-ceph-osd-1-a/activate, lines: [no disk found with OSD ID 1], repeat: 9}
    expect: error
    says: [node/worker-1]
  - name: an old process holds it
    paste: 'bluestore(/var/lib/ceph/osd/ceph-1) _lock_fsid failed to lock /var/lib/ceph/osd/ceph-1/fsid (is another ceph-osd still running?)'
    expect: error
    says: [locked by another process]
  - name: the trace of a start that works
    logs:
      - {container: *activate, lines: ["sys.exit('no disk found with OSD ID 1')"], repeat: 9}
    expect: quiet
