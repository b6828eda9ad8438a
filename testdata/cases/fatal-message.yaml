tests:
  - name: a fatal line that no check knows
    paste: |
      I0312 09:14:06.113000 1 main.go:31] starting
      F0312 09:14:07.113000 1 main.go:88] the ledger has no pages
    expect: error
    cites: [the ledger has no pages]
    says: [the ledger has no pages]
  - name: the installer's form
    paste: 'level=fatal msg="failed to fetch Metadata: the ledger has no pages"'
    expect: error
    cites: [the ledger has no pages]
  - name: a lost lease has its own check
    paste: 'F0312 09:14:07.113000 1 main.go:88] leaderelection lost'
    expect: quiet
  - name: in a gather, the pod's state decides
    logs:
      - {container: shop/web-0/web, lines: ['F0312 09:14:07.113000 1 main.go:88] the ledger has no pages']}
    expect: quiet
  - name: Terraform fails within the installer
    paste: |
      INFO Creating infrastructure resources...
      ERROR Error: creating the network: the address range is taken
    expect: error
    cites: [the address range is taken]
  - name: the title tells the end of a long error
    paste: |
      FATAL failed to fetch dependency of "Metadata": failed to fetch dependency of "Metadata": failed to fetch dependency of "Metadata": failed to fetch dependency of "Metadata": no image was found for this region
    expect: error
    says: [no image was found for this region]
  - name: an exception that nothing catches
    paste: |
      Traceback (most recent call last):
        File "/app/main.py", line 4, in <module>
      KeyError: 'LEDGER'
    expect: error
    says: ["KeyError: 'LEDGER'"]
  - name: an exception that is logged and survived
    paste: |
      2024-03-12 09:14:06,000 ERROR the poll went wrong
      Traceback (most recent call last):
        File "/app/main.py", line 4, in poll
      KeyError: 'LEDGER'
    expect: quiet
  - name: the reason stands before the fatal line
    paste: |
      E0312 09:14:07.112000 1 main.go:80] open /data/ledger: permission denied
      F0312 09:14:07.113000 1 main.go:88] startup failed
    expect: error
    says: [permission denied]
