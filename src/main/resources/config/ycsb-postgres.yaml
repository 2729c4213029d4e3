# YCSB's workload B on a private PostgreSQL at a fixed arrival rate, so that a stall shows in the percentiles.
workload: ycsb
scale: 100
options:
  profile: B
database:
  server: postgres
terminals: 16
rate: 2000                # arrivals a second; latency counts from the scheduled start
warmup: 10s
duration: 30s
