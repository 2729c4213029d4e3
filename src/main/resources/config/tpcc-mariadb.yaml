# TPC-C on a private MariaDB server, which Loombench starts and stops. MariaDB must be installed.
workload: tpcc
scale: 4                  # warehouses, about 100 MB each
options:
  procedures: false       # true runs the transactions as stored procedures
database:
  server: mariadb
  bufferPool: 1GB         # innodb_buffer_pool_size: room for all the data
  # For a server of your own, replace server and bufferPool with:
  # url: jdbc:mysql://localhost:3306/bench
  # user: bench
  # password: ${MYSQL_PWD}   # read from the environment
terminals: 8
warmup: 10s
duration: 60s
