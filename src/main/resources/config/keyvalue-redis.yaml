# JSON documents in a private Redis that logs every write, so that they survive a crash.
workload: keyvalue
database:
  server: redis
  settings:
    appendonly: yes
    appendfsync: everysec # always also survives a power cut
terminals: 16
