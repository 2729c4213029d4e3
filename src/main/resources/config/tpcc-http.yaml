# TPC-C end to end through HTTP, with each type's time split into begin, query and commit.
# First start the server, with the config of any SQL database:
#   loombench serve tpcc-sqlite --allow-load
# Isolation, settings and the buffer pool belong in the server's config.
workload: tpcc
scale: 2                  # must equal the server's
database:
  url: http://127.0.0.1:8080
  # password: ${LOOMBENCH_TOKEN}   # the server's token, if it has one
terminals: 2
warmup: 5s
duration: 30s
