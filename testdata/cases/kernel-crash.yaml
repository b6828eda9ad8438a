tests:
  - name: a driver's bug
    files:
      nodes/worker-1/dmesg: |
        [80000.000000] BUG: kernel NULL pointer dereference, address: 0000000000000008
        [90000.000000] device 0734036ad592b8c entered promiscuous mode
    expect: warning
    says: [NULL pointer]
  - name: a pasted console
    paste: '[ 541.851248] Kernel panic - not syncing: softlockup: hung tasks'
    expect: error
  - name: corrected errors and warnings
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] {1}[Hardware Error]: event severity: corrected
        [90001.000000] EDAC MC0: 1 CE memory read error on CPU_SrcID#0_MC#0_Chan#1_DIMM#0
        [90002.000000] WARNING: CPU: 3 PID: 0 at net/sched/sch_generic.c:525 dev_watchdog+0x21b/0x230
    expect: quiet
