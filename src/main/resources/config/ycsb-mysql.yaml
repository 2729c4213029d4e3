# YCSB on a private MySQL, with a mix of your own in place of a profile's.
workload: ycsb
scale: 100
options:
  distribution: uniform   # or zipfian, latest
database:
  server: mysql           # or mariadb
  bufferPool: 512MB
mix:                      # a type that is left out has weight 0
  ReadRecord: 50
  InsertRecord: 10
  ScanRecord: 15
  UpdateRecord: 10
  DeleteRecord: 5
  ReadModifyWriteRecord: 10
terminals: 8
warmup: 10s
duration: 30s
