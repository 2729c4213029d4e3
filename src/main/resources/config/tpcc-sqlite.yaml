# TPC-C on a SQLite file: loads, runs and checks in about a minute, with nothing to install.
workload: tpcc
scale: 2                  # warehouses, about 90 MB each
database:
  url: jdbc:sqlite:tpcc.db   # in the current folder; later runs reuse it
  bufferPool: 256MB       # SQLite's cache_size
  settings:               # pragmas
    journal_mode: wal
    synchronous: normal   # a power cut may lose the last commits; full keeps them
terminals: 2              # SQLite has one writer at a time, so more terminals only queue
warmup: 5s
duration: 30s
