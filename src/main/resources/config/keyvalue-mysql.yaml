# Larger JSON documents in a private MySQL.
workload: keyvalue
options:
  documents: 5000
  documentSize: 32KB
database:
  server: mysql           # or mariadb
terminals: 16
