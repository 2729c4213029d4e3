# JSON documents in a private PostgreSQL, whose commits do not wait for the disk.
workload: keyvalue
database:
  server: postgres
  settings:
    synchronous_commit: off   # a crash may lose the last commits; on keeps them
terminals: 16
