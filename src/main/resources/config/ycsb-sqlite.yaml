# YCSB's workload A on a SQLite file, with nothing to install; --set options.profile=B picks another.
workload: ycsb
scale: 100                # thousands of rows, 1 KB each
options:
  profile: A              # A: 50% reads, 50% updates     B: 95% reads, 5% updates    C: only reads
                          # D: 95% reads of the latest rows, 5% inserts
                          # E: 95% short scans, 5% inserts     F: 50% reads, 50% read-modify-writes
database:
  url: jdbc:sqlite:ycsb.db
  settings:
    journal_mode: wal
    synchronous: normal
terminals: 4
warmup: 5s
duration: 20s
