# What does a random key cost? Inserts into a private MySQL whose table outgrows its buffer pool.
workload: inserts
options:
  rowsPerTransaction: 50
  rowSize: 200
database:
  server: mysql           # or mariadb
  bufferPool: 32MB
terminals: 4
operations: 20000         # a million rows, so that each table ends at the same size
sweep:
  options.key: [random-uuid, time-ordered-uuid, sequence]
