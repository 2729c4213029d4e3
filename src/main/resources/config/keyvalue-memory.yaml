# JSON documents in an in-memory SQLite database: what is left of the cost without a disk.
workload: keyvalue
database:
  url: "jdbc:sqlite::memory:"
terminals: 1
