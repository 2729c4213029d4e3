# Shared by the scripts that try 'deploy' on real schedulers. They run as root, in a network
# namespace that has only loopback, and keep all their state in one temporary folder.

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

require() {
  for program in "$@"; do
    command -v "$program" >/dev/null || fail "$program is not on PATH. See the head of $0."
  done
}

[[ $(id -u) == 0 ]] || fail "Run $0 as root: it makes a network namespace."
require unshare ip ss java runuser
if [[ -z ${LOOMBENCH_ISOLATED:-} ]]; then
  LOOMBENCH_ISOLATED=1 exec unshare --net bash "$0" "$@"
fi
ip link set lo up
# With 127.0.0.1 alone, glibc takes the machine to have no IPv4, and resolves no name.
ip address add 127.0.0.2/8 dev lo

export LOOMBENCH_JAR=${LOOMBENCH_JAR:-$(realpath -m "$(dirname "$0")/../target/loombench.jar")}
[[ -r $LOOMBENCH_JAR ]] || fail "$LOOMBENCH_JAR is missing. Run: mvn -q package -DskipTests"
work=$(mktemp -d)
chmod 755 "$work"
cd "$work" || exit 1

started=()
finish() {
  local status=$? i
  if declare -F before_stopping >/dev/null; then before_stopping || true; fi
  for ((i = ${#started[@]} - 1; i >= 0; i--)); do
    kill "${started[i]}" 2>/dev/null || true
    wait "${started[i]}" 2>/dev/null || true
  done
  if ((status == 0)); then rm -rf "$work"; else echo "The logs are in $work." >&2; fi
}
trap finish EXIT
trap 'exit 130' INT TERM

# start NAME COMMAND...: runs a daemon in the foreground of a background job, until the script ends.
start() {
  "${@:2}" >"$work/$1.log" 2>&1 &
  started+=($!)
}

# await WHAT COMMAND...: repeats a command until it succeeds, for five minutes at most.
await() {
  local deadline=$((SECONDS + 300))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "Waited in vain for $1."
    sleep 1
  done
}

loombench() {
  java -jar "$LOOMBENCH_JAR" "$@"
}

require_loopback_only() {
  ss --listening --tcp --udp --numeric --processes --no-header | tee listeners
  [[ -s listeners ]] || fail "ss shows no listener."
  if awk '{print $5}' listeners | grep -Ev '^(127\.|\[::1\]|\[::ffff:127\.)'; then
    fail "A daemon listens beyond loopback."
  fi
  echo "OK: every daemon listens on loopback only."
}

# Starts PostgreSQL with the password in PGPASSWORD, and writes a small TPC-C for it to bench.yaml.
start_database() {
  local bin
  bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
  require "$bin/initdb" setpriv
  PGPASSWORD=$(head -c 16 /dev/urandom | od -An -tx1 | tr -d ' \n')
  export PGPASSWORD
  install -d -m 700 -o postgres postgres
  printenv PGPASSWORD >postgres/password
  runuser -u postgres -- "$bin/initdb" --no-sync --auth=scram-sha-256 --pwfile=postgres/password postgres/data >initdb.log
  start postgres setpriv --reuid=postgres --regid=postgres --init-groups "$bin/postgres" -D postgres/data \
    -c listen_addresses=127.0.0.1 -c port=21732 -c unix_socket_directories= -c fsync=off
  await PostgreSQL "$bin/pg_isready" -h 127.0.0.1 -p 21732
  cat >bench.yaml <<'END'
title: "Text stays text: it's $(date) `date` \u00e9"
workload: tpcc
scale: 3
options: {shrink: 100}
database:
  url: jdbc:postgresql://127.0.0.1:21732/postgres
  user: postgres
  password: ${PGPASSWORD}
terminals: 3
maxRate: 60
warmup: 0s
duration: 5s
END
}

# require_merged FILE: the result is complete, has three shards, and no check failed or was skipped.
require_merged() {
  require jq
  jq --exit-status '.status == "complete" and .partial != true and (.shards | length) == 3
    and (.checks | length) > 12 and all(.checks[]; .status == "pass")
    and .setup.title == "Text stays text: it\u0027s $(date) `date` \u00e9"' "$1" >/dev/null ||
    fail "$1 is not a complete result of three shards."
  echo "OK: three shards loaded, ran and were merged, and every check passed."
}
