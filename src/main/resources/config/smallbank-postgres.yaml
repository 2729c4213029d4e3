# SmallBank on a private PostgreSQL under each isolation level: compare throughput and retries.
workload: smallbank
scale: 0.01               # few customers, so that transactions meet
database:
  server: postgres
terminals: 16
warmup: 2s
duration: 15s
sweep:
  database.isolation: [read-committed, repeatable-read, serializable]
