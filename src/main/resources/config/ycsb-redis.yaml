# YCSB's workload D, which reads the latest rows, on a private Redis.
workload: ycsb
scale: 100
options:
  profile: D              # E is refused, because Redis cannot scan keys in order
database:
  server: redis
  # For a server of your own, replace server with the lines below. Only keys under loombench: are touched.
  # url: redis://localhost:6379/0
  # password: ${REDIS_PASSWORD}
terminals: 8
warmup: 5s
duration: 20s
