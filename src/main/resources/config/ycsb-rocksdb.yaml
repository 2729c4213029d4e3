# YCSB's workload C on RocksDB, with a block cache that holds a fifth of the data: see what skew does to its hit ratio.
workload: ycsb
scale: 100
options:
  profile: C
  skew: 0.99              # 0 is uniform; try --sweep options.skew=0,0.5,0.99
database:
  url: rocksdb:ycsb-rocksdb
  bufferPool: 20%         # the block cache
  settings:               # any option of RocksDB's, by the name in its OPTIONS file
    filter_policy: bloomfilter:10
terminals: 2
warmup: 5s
duration: 20s
