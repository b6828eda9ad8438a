format: 1
id: ceph-csi-mount-failed
title: A node cannot map or mount a Ceph volume
severity: error
explanation: >-
  The node's kernel could not reach Ceph or was refused, another node still has the image open, or the file
  system in the image needs repair. The pod stays in ContainerCreating. An image that is in use is harmless for
  the minutes in which its pod moves.
remedy: >-
  The kernel's reason is in `oc adm node-logs {{ node }} --grep='libceph|rbd'`. Check that the node reaches
  ports 3300, 6789 and 6800 to 7300 of Ceph's daemons, and that `ceph osd blocklist ls` in the toolbox does not
  list it.
risk: disruptive
references:
  - ceph/ceph-csi internal/rbd/rbd_attach.go
  - rook/rook Documentation/Troubleshooting/ceph-csi-common-issues.md
  - openshift/runbooks alerts/openshift-container-storage-operator/ODFRBDClientBlocked.md

select:
  - messages:
      - rbd image \S+ is still being used
      - 'rbd: map failed.*'
      - 'mount error:? (?:no mds server is up|\d+ = ).*'
      - "'fsck' found errors on device /dev/rbd.*"
      - 'wrong fs type, bad option, bad superblock on /dev/rbd\d+'
    channels: [events]
    let:
      volume: message.extract('for volume "([^"]+)"')
      claim: >-
        firstOf(get('PersistentVolume', volume).spec.claimRef.name,
        object.spec.volumes.map(it, it.persistentVolumeClaim.claimName).filter(it, it != '')[0])
    when: "!match.startsWith('mount error') || message.matches('(?i)ceph|mds')"
    evidence:
      - label: the driver's error

finding:
  title: "{{ node ?? 'A node' }} cannot mount the Ceph volume of {{ workload ?? 'a pod' }}"
  component: The Data Foundation team, for the CSI driver
  grace: 5m
  breaks: PersistentVolumeClaim {{ namespace }}/{{ claim }}
  suspects: [Ceph.ceph.rook.io pools, Ceph.ceph.rook.io filesystem]
  variants:
    - when: match.contains('still being used')
      title: The RBD image of {{ workload ?? 'a pod' }} is still open on another node
      remedy: >-
        In the toolbox, `rbd status {{ match.extract(r'image (\S+)') }}` gives the address of the node that has
        it. Let that node release it, or power the node off. Blocklist it only once it is off, since two writers
        corrupt the volume.
      risk: disruptive
      suspects: all-nodes
    - when: match.matches('fsck|superblock')
      title: The file system in the RBD volume of {{ workload ?? 'a pod' }} is damaged
      remedy: >-
        Stop the workload and take a VolumeSnapshot of its claim. Check a copy made from that snapshot first,
        since a repair can discard files.
      risk: disruptive
      suspects: []

tests:
  - name: CephFS has no server
    objects:
      - {kind: Pod, metadata: {name: db-0, namespace: shop}, spec: {nodeName: worker-1, volumes: [{persistentVolumeClaim: {claimName: data}}]}, status: {phase: Pending}}
      - {kind: PersistentVolume, metadata: {name: pvc-1}, spec: {claimRef: {name: data}}}
    events:
      - {about: Pod/shop/db-0, reason: FailedMount, count: 20, message: 'MountVolume.MountDevice failed for volume "pvc-1" : stderr: mount error: no mds server is up or the cluster is laggy'}
    expect: error
    says: [node-logs worker-1]
  - name: a lost node holds the image
    paste: 'rpc error: code = Internal desc = rbd image blocks/csi-vol-1a is still being used'
    expect: error
    says: [rbd status blocks/csi-vol-1a, only once it is off]
  - name: the file system is damaged
    paste: "desc = 'fsck' found errors on device /dev/rbd0 but could not correct them"
    expect: error
    says: [VolumeSnapshot]
  - name: an SMB share
    paste: 'mount.cifs: mount error 13 = Permission denied'
    expect: quiet
