name: in a paste, a volume that is held elsewhere explains the attach that times out
paste: |
  Warning  FailedAttachVolume  8m                 attachdetach-controller  Multi-Attach error for volume "pvc-0b1c" Volume is already used by pod(s) web-0
  Warning  FailedAttachVolume  4m (x3 over 6m)    attachdetach-controller  AttachVolume.Attach failed for volume "pvc-0b1c" : timed out waiting for external-attacher
first: volume-multi-attach
culprit: pvc-0b1c
proof: Multi-Attach
explains: [volume-mount-failed]
roots: 1
