name: in a paste, the missing runtime explains the kubelet's exit, and leaves nothing unrecognised
paste: |
  F0312 09:14:07.000000 1 server.go:262] failed to run Kubelet: failed to create kubelet: dial unix /var/run/crio/crio.sock: connect: no such file or directory
first: runtime-down
proof: crio.sock
explains: [kubelet-start-failed]
roots: 1
