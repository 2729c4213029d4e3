title: tpcc-sqlite
workload: tpcc
scale: 1
options:
  waits: false
  procedures: false
  delivery: inline
  shrink: 1
database:
  url: jdbc:sqlite:tpcc.db
  bufferPool: 256MB
  settings:
    journal_mode: wal
    synchronous: normal
  splitTiming: false
  writeQueue: true
load:
  threads: 2
  foreignKeys: true
terminals: 2
warmup: 1s
duration: 4s
mix:
  NewOrder: 44
  Payment: 43.4
  OrderStatus: 4.2
  Delivery: 4.2
  StockLevel: 4.2
serial: false
retries: 20
outageLimit: 60s
connectionPerTransaction: false
interval: 5s
checks: true
