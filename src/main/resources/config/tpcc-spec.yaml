# TPC-C paced as the specification asks, with keying and think times, on a SQLite file.
# A warehouse then gives at most 12.86 tpmC: raise the scale until the efficiency falls.
workload: tpcc
scale: 10                 # warehouses, about 90 MB each
options:
  waits: true             # also gives 10 terminals a warehouse, and defers Deliveries
database:
  url: jdbc:sqlite:tpcc-spec.db
  # For a private server, replace the url with:
  # server: postgres
  bufferPool: 256MB
  connections: 8          # a terminal holds none while it waits
warmup: 1m
duration: 5m              # the specification asks for 120m
interval: 30s
