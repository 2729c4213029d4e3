# TPC-C on a SQLite file on a network file system, with the settings that are safe there.
# Run it in a folder on the mount, from one machine only. To drive it from others:
#   loombench serve tpcc-sqlite-nfs --allow-load
workload: tpcc
scale: 2                  # warehouses, about 90 MB each
database:
  url: jdbc:sqlite:tpcc-nfs.db
  bufferPool: 32MiB       # SQLite's cache_size
  settings:
    journal_mode: delete  # WAL needs shared memory, which a network file system does not give
    synchronous: full     # each commit waits for the file server
    mmap_size: 0          # a network error on a mapped page would kill the process
terminals: 2              # a writer blocks readers too, so more terminals only queue
warmup: 5s
duration: 30s
