# What does a commit cost? Inserts into a private PostgreSQL, with 1, 10 and 100 rows a transaction.
workload: inserts
database:
  server: postgres
terminals: 8
warmup: 2s
duration: 15s
sweep:                    # compare rowsPerSecond: throughput counts transactions
  options.rowsPerTransaction: [1, 10, 100]
