# Writes, reads back and deletes JSON documents in a SQLite file; --set options.file=FILE uses your own.
workload: keyvalue
# options:
#   file: documents.jsonl   # a JSON array or JSON Lines; without it, 15,840 documents of 1 KB are generated
database:
  url: jdbc:sqlite:keyvalue.db
  settings:
    journal_mode: wal
    synchronous: normal
terminals: 1
