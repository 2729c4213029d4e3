# TPC-C on a private PostgreSQL server, which Loombench starts and stops. PostgreSQL must be installed.
workload: tpcc
scale: 4                  # warehouses, about 100 MB each
options:
  procedures: false       # true runs the transactions as stored procedures
database:
  server: postgres
  bufferPool: 1GB         # shared_buffers: room for all the data
  # For a server of your own, replace server and bufferPool with:
  # url: jdbc:postgresql://localhost:5432/bench
  # user: bench
  # password: ${PGPASSWORD}   # read from the environment
terminals: 8
warmup: 10s
duration: 60s
