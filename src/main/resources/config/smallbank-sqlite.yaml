# SmallBank on a SQLite file, with nothing to install: afterwards the bank's money must add up to the cent.
workload: smallbank
scale: 0.5                # millions of customers
database:
  url: jdbc:sqlite:smallbank.db
  settings:
    journal_mode: wal
    synchronous: normal
terminals: 4
warmup: 5s
duration: 20s
