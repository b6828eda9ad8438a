#!/usr/bin/env python3
"""Writes updating.tar.gz: a made-up cluster in mid-update, in which one etcd member's disk stalls."""

import datetime
import gzip
import io
import json
import pathlib
import tarfile

NOW = datetime.datetime(2025, 3, 4, 10, 30)
OLD, NEW = "4.16.30", "4.17.12"
CONFIG = "config.openshift.io/v1"
MASTERS = [(f"master-{n}", 0xA1A1A1A1A1A1A1A0 + n, f"10.0.0.1{n}") for n in range(3)]
files = {"timestamp": "2025-03-04 10:30:00.0 +0000 UTC m=+0.1\n"}


def ago(minutes):
    return (NOW - datetime.timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%SZ")


def condition(name, status, minutes=9000, **more):
    return {"type": name, "status": status, "lastTransitionTime": ago(minutes), **more}


def objects(path, version, kind, items):
    items = [{"apiVersion": version, "kind": kind, **item} for item in items]
    files[f"{path}.yaml"] = json.dumps({"apiVersion": version, "items": items, "kind": f"{kind}List"}, indent=1)


def config(plural, kind, name="cluster", **fields):
    objects(f"cluster-scoped-resources/config.openshift.io/{plural}", CONFIG, kind, [{"metadata": {"name": name}, **fields}])


def rollout(version, start, end=None):
    return {"version": version, "state": "Completed" if end else "Partial", "startedTime": ago(start), "completionTime": end and ago(end)}


progress = f"Working towards {NEW}: 111 of 903 done (12% complete), waiting on kube-apiserver"
config("clusterversions", "ClusterVersion", "version", spec={"channel": "stable-4.17"}, status={
    "desired": {"version": NEW},
    "history": [rollout(NEW, 14), rollout(OLD, 40000, 39930), rollout("4.16.8", 250000, 249960)],
    "conditions": [condition("Progressing", "True", 14, message=progress), condition("Failing", "False")],
})
config("infrastructures", "Infrastructure", status={"platformStatus": {"type": "VSphere"}, "controlPlaneTopology": "HighlyAvailable"})
config("networks", "Network", status={"networkType": "OVNKubernetes", "clusterNetwork": [{"cidr": "10.128.0.0/14"}], "serviceNetwork": ["172.30.0.0/16"]})
config("proxies", "Proxy", spec={"httpsProxy": "http://ana:Zq7pW2xK9v@proxy.example.com:3128"})
objects("cluster-scoped-resources/config.openshift.io/clusteroperators", CONFIG, "ClusterOperator", [
    {"metadata": {"name": name}, "status": {"versions": [{"name": "operator", "version": version}], "conditions": [
        condition("Available", "True"), condition("Degraded", "False"),
        condition("Progressing", "True", 9, message=work) if work else condition("Progressing", "False", 6),
    ]}}
    for name, version, work in [("dns", OLD, ""), ("etcd", NEW, ""), ("kube-apiserver", OLD, "1 node is at revision 12")]
])
objects("cluster-scoped-resources/core/nodes", "v1", "Node", [
    {"metadata": {"name": name, "labels": {f"node-role.kubernetes.io/{name[:6]}": ""}},
     "status": {"conditions": [condition("Ready", "True")], "nodeInfo": {"kubeletVersion": "v1.29.11"}}}
    for name in ["master-0", "master-1", "master-2", "worker-0", "worker-1"]
])
objects("cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigpools", "machineconfiguration.openshift.io/v1", "MachineConfigPool", [
    {"metadata": {"name": name}, "spec": {"paused": name == "worker"},
     "status": {"machineCount": size, "updatedMachineCount": size, "conditions": [condition("Updated", "True")]}}
    for name, size in [("master", 3), ("worker", 2)]
])
objects("namespaces/openshift-operators/operators.coreos.com/clusterserviceversions", "operators.coreos.com/v1alpha1", "ClusterServiceVersion", [
    {"metadata": {"name": "widget-operator.v2.1.0", "namespace": "openshift-operators"}, "status": {"phase": "Succeeded"}}
])
objects("namespaces/openshift-etcd/core/pods", "v1", "Pod", [
    {"metadata": {"name": f"etcd-{name}", "namespace": "openshift-etcd"},
     "spec": {"nodeName": name, "containers": [{"name": "etcd", "env": [{"name": "ETCD_QUOTA_BACKEND_BYTES", "value": str(8 << 30)}]}]},
     "status": {"phase": "Running", "conditions": [condition("Ready", "True")], "containerStatuses": [{"name": "etcd", "ready": True}]}}
    for name, _, _ in MASTERS
])

leader = MASTERS[2][1]
for name, answer in {
    "member_list": {"members": [{"ID": id, "name": name, "peerURLs": [f"https://{ip}:2380"], "clientURLs": [f"https://{ip}:2379"]} for name, id, ip in MASTERS]},
    "endpoint_health": [{"endpoint": f"https://{ip}:2379", "health": True} for _, _, ip in MASTERS],
    "endpoint_status": [
        {"Endpoint": f"https://{ip}:2379", "Status": {"header": {"member_id": id}, "version": "3.5.16", "dbSize": 900 << 20, "dbSizeInUse": 610 << 20, "leader": leader, "raftTerm": 31}}
        for _, id, ip in MASTERS
    ],
    "alarm_list": {},
    "object_count": {"events": "21040", "secrets": "4210", "configmaps": "1933"},
}.items():
    files[f"etcd_info/{name}.json"] = json.dumps(answer)

for name, id, _ in MASTERS:
    lines = [(minutes, {"msg": "finished scheduled compaction", "compact-revision": 7, "took": "310.5ms"}) for minutes in range(1, 97, 5)]
    lines.append((20, {"msg": f"raft.node: {id:x} changed leader from {MASTERS[1][1]:x} to {leader:x} at term 31"}))
    slow = [(70, 240), (12, 310)] + [(2 + n * n % 29, 210 + n * n) for n in range(50) if name == "master-1"]
    lines += [(minutes, {"msg": "apply request took too long", "took": f"{ms}ms" if ms < 1000 else f"{ms / 1000}s", "expected-duration": "200ms"}) for minutes, ms in slow]
    lines += [(2 + n, {"msg": "slow fdatasync", "took": f"{1.1 + n / 10:.1f}s", "expected-duration": "1s"}) for n in range(24) if name == "master-1"]
    lines.sort(key=lambda line: -line[0])
    text = "".join(f"{ago(minutes)} {json.dumps(fields, separators=(',', ':'))}\n" for minutes, fields in lines)
    files[f"namespaces/openshift-etcd/pods/etcd-{name}/etcd/etcd/logs/current.log"] = text


def rule(name, state, minutes, wait, description, **labels):
    alert = {"labels": {"alertname": name, **labels}, "annotations": {"description": description}, "state": state, "activeAt": ago(minutes)}
    return {"name": name, "duration": wait * 60, "health": "ok", "alerts": [alert]}


files["monitoring/prometheus/rules.json"] = json.dumps({"status": "success", "data": {"groups": [{"rules": [
    rule("Watchdog", "firing", 9000, 0, "Always firing.", severity="none"),
    rule("etcdHighFsyncDurations", "firing", 24, 10, "99th percentile fsync durations are 1.9s.", severity="critical", namespace="openshift-etcd", pod="etcd-master-1"),
    rule("KubeDeploymentReplicasMismatch", "pending", 4, 15, "Replicas differ.", severity="warning", namespace="openshift-console", deployment="console", job="kube-state-metrics"),
]}]}}, indent=1)

with gzip.GzipFile(pathlib.Path(__file__).with_name("updating.tar.gz"), "wb", mtime=0) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
    for path, text in files.items():
        member = tarfile.TarInfo(f"must-gather/{path}")
        member.size = len(text.encode())
        archive.addfile(member, io.BytesIO(text.encode()))
