# TPC-C on an H2 file in the current folder. Run it with --plugin target/h2-dialect.jar.
workload: tpcc
scale: 1
database:
  url: jdbc:h2:./tpcc-h2;CACHE_SIZE=262144   # in KB
terminals: 4
warmup: 10s
duration: 30s
