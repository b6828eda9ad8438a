apiVersion: machineconfiguration.openshift.io/v1
items:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata: {name: 99-worker-chrony, creationTimestamp: '2025-02-02T10:00:00Z'}
  spec:
    config:
      ignition: {version: 3.4.0}
      storage:
        files:
        - path: /etc/chrony.conf
          mode: 420
          contents: {source: 'data:;base64,c2VydmVyIG50cC5leGFtcGxlLmNvbSBpYnVyc3QKZHJpZnRmaWxlIC92YXIvbGliL2Nocm9ueS9kcmlmdAo='}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata: {name: rendered-master-1, creationTimestamp: '2025-02-01T10:00:00Z'}
  spec:
    config:
      ignition: {version: 3.4.0}
      storage:
        files: []
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata: {name: rendered-worker-1, creationTimestamp: '2025-02-01T10:00:00Z'}
  spec:
    config:
      ignition: {version: 3.4.0}
      storage:
        files:
        - path: /etc/chrony.conf
          mode: 420
          contents: {source: 'data:;base64,c2VydmVyIHBvb2wuZXhhbXBsZS5jb20gaWJ1cnN0CmRyaWZ0ZmlsZSAvdmFyL2xpYi9jaHJvbnkvZHJpZnQK'}
        - path: /etc/chrony.keys
          mode: 384
          contents: {source: 'data:;base64,MSBTSEExIFpxVGltZUtleTEK'}
        - path: /var/lib/kubelet/config.json
          mode: 420
          contents: {source: 'data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22c2hvcDpacVB1bGxTZWNyZXQxMTE%3D%22%7D%7D%7D'}
        - path: /etc/motd
          mode: 420
          contents: {source: 'data:,Welcome%20%1B%5B2Jhome%0A'}
        - path: /etc/pki/shop.pem
          mode: 420
          contents: {source: 'data:;base64,H4sIAAAAAAACA2WRzXKCMBSF9zxFX8ARKP4tb34IKQYEYivdKdpgbItYNMDTFztdtWfmzpz7rb6ZMxoNQZTx6AHTVHKfY5D0DkeW4Bw9SYz6LRBQFIPiUEkIkVJ1edLxKkkIaMhECoaonDwPP4F9v2ULs3yJSksgb0MktwWhRkgwggznVwMTf5mhmiYCPAbOmoIxQeGWN6vAjs4lehVIMNTVLBPeYjBhGP92QwOwOSDMo845ByfXZbeqOG/LtS3bT2bhq5oisKfaY7xuC8/PV1fkBBtcziv1Xh/jdrFsEvxF3PrS2K56yzxwCl0FXttcnExbtIdUwPyutaeGorFJfAECwdvcYJXzsHrlvbYHZU5SAyYFrlaPsYT6CffVbm8VYTbTB3fblF3c+DpXPc3bfdr4HnzEtwJzcgwOs1QmilTj2fqIzjt2sMNreIrUo2imVjrfwAR3k3p5E9bPMDQi/8f6BhqQUXbJAQAA'}
        - path: /opt/blob
          mode: 420
          contents: {source: 'data:;base64,AAEC/wE='}
      systemd:
        units:
        - name: kubelet.service
          enabled: true
          contents: |
            [Service]
            ExecStart=/usr/bin/kubelet
          dropins:
          - name: 10-proxy.conf
            contents: |
              [Service]
              Environment=HTTP_PROXY=http://shop:ZqProxyPassword@proxy.example.com:3128
      passwd:
        users:
        - {name: core, passwordHash: $6$ZqSalt$ZqHash1}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata: {name: rendered-worker-2, creationTimestamp: '2025-02-02T10:00:00Z'}
  spec:
    config:
      ignition: {version: 3.4.0}
      storage:
        files:
        - path: /etc/chrony.conf
          mode: 420
          contents: {source: 'data:;base64,c2VydmVyIG50cC5leGFtcGxlLmNvbSBpYnVyc3QKZHJpZnRmaWxlIC92YXIvbGliL2Nocm9ueS9kcmlmdAo='}
        - path: /etc/chrony.keys
          mode: 384
          contents: {source: 'data:;base64,MSBTSEExIFpxVGltZUtleTIK'}
        - path: /var/lib/kubelet/config.json
          mode: 420
          contents: {source: 'data:;base64,H4sIAAAAAAACA6tWSiwtyShWsqpWKkpNzywuKarUS61IzC3ISdVLzs8FiYMUKFkpJRtllCW7FCQmhzkZJrlXhESF+1VGRQRW+mZ52irV1tYCABdiLutKAAAA'}
        - path: /etc/motd
          mode: 420
          contents: {source: 'data:;base64,H4sIAAAAAAACAwtPzUnOz01VkI428soAMrgAJ2cUIxEAAAA='}
        - path: /etc/pki/shop.pem
          mode: 420
          contents: {source: 'data:;base64,H4sIAAAAAAACA2WRzXKCMBSF9zxFX8ARKP4tb34IKQYEYivdKdpgbItYNMDTFztdtWfmzpz7rb6ZMxoNQZTx6AHTVHKfY5D0DkeW4Bw9SYz6LRBQFIPiUEkIkVJ1edLxKkkIaMhECoaonDwPP4F9v2ULs3yJSksgb0MktwWhRkgwggznVwMTf5mhmiYCPAbOmoIxQeGWN6vAjs4lehVIMNTVLBPeYjBhGP92QwOwOSDMo845ByfXZbeqOG/LtS3bT2bhq5oisKfaY7xuC8/PV1fkBBtcziv1Xh/jdrFsEvxF3PrS2K56yzxwCl0FXttcnExbtIdUwPyutaeGorFJfAECwdvcYJXzsHrlvbYHZU5SAyYFrlaPsYT6CffVbm8VYTbTB3fblF3c+DpXPc3bfdr4HnzEtwJzcgwOs1QmilTj2fqIzjt2sMNreIrUo2imVjrfwAR3k3p5E9bPMDQi/8f6BhqQUXbJAQAA'}
        - path: /opt/blob
          mode: 420
          contents: {source: 'data:;base64,AAEC/wI='}
      systemd:
        units:
        - name: kubelet.service
          enabled: true
          contents: |
            [Service]
            ExecStart=/usr/bin/kubelet
          dropins:
          - name: 10-proxy.conf
            contents: |
              [Service]
              Environment=HTTP_PROXY=http://shop:ZqProxyPassword@proxy.example.com:3128
      passwd:
        users:
        - {name: core, passwordHash: $6$ZqSalt$ZqHash2}
    kernelArguments: [nosmt]
kind: MachineConfigList
