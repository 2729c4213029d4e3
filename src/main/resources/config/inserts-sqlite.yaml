# How many inserts a second does SQLite take, from 1, 3, 10 and 100 writers?
workload: inserts
database:
  url: jdbc:sqlite:inserts.db
  writeQueue: true        # false leaves the writers to contend for SQLite's own lock
  settings:
    journal_mode: wal
    synchronous: normal
operations: 100000        # of one row and one commit each
sweep:
  terminals: [1, 3, 10, 100]
