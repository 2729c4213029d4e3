# JSON documents in RocksDB, sharded over four instances that share one block cache.
workload: keyvalue
database:
  url: rocksdb:keyvalue-rocksdb
  bufferPool: 64MB        # the block cache
  settings:
    instances: 4
    sync: false           # true waits for the disk at each write
terminals: 16
