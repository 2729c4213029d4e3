# SmallBank on a private MySQL in three phases, to find where more terminals stop helping.
workload: smallbank
scale: 1
database:
  server: mysql           # or mariadb
  bufferPool: 512MB
warmup: 10s
duration: 15s             # of each phase
phases:
  - terminals: 2
  - terminals: 8
  - terminals: 32
