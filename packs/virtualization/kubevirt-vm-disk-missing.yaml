format: 1
id: kubevirt-vm-disk-missing
title: A virtual machine's disk does not exist
severity: error
explanation: >-
  The machine names a claim or a DataVolume that is not in its namespace, and waits for it to appear. It is
  harmless for the moment in which a new machine's disks are created.
remedy: >-
  Compare the machine's volumes with `oc -n {{ namespace }} get pvc,datavolumes`. If the claim was deleted, look
  for its Released volume in `oc get pv` before you create another, since a new claim is empty.
risk: read-only
references:
  - kubevirt/kubevirt pkg/virt-controller/watch/vmi/datavolumes.go

select:
  - messages: PVC [^/\s]+/(?<claim>\S+) does not exist, waiting for it to appear
    channels: [events, statuses]
    when: "!has(get('PersistentVolumeClaim', namespace, claim).metadata)"
    evidence:
      - {capture: claim, label: the machine waits for this claim}

finding:
  subject: PersistentVolumeClaim {{ namespace }}/{{ claim }}
  title: "Claim {{ claim }} does not exist, so {{ name == '' ? 'a virtual machine' : 'virtual machine ' + name }} cannot start"
  grace: 5m
  breaks: object
  suspects: DataVolume.cdi.kubevirt.io {{ namespace }}/{{ claim }}

tests:
  - name: the claim was deleted
    objects:
      - &vmi {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {conditions: [{type: Synchronized, status: 'False', reason: FailedPvcNotFound, lastTransitionTime: ago(1h), message: 'PVC shop/disk does not exist, waiting for it to appear'}]}}
    expect: error
    says: [Released]
  - name: it has just appeared
    objects:
      - *vmi
      - {kind: PersistentVolumeClaim, metadata: {name: disk, namespace: shop}}
    expect: quiet
