#!/bin/bash
# Runs the script of 'deploy slurm' on a real one-node Slurm, once whole and once with a shard killed.
# Needs: apt-get install slurm-wlm munge postgresql jq iproute2
# It uses neither the machine's own Slurm config nor its services.
set -euo pipefail
# shellcheck source=scripts/common.bash
source "$(dirname "$0")/common.bash"
require mungekey munged slurmctld slurmd sbatch

start_database
mkdir munge state spool
mungekey --create --keyfile="$work/munge/key"
start munged munged --foreground --key-file="$work/munge/key" --socket="$work/munge/socket" \
  --pid-file="$work/munge/pid" --seed-file="$work/munge/seed"
await munged test -S munge/socket

node=$(hostname --short)
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=loombench
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=21717
SlurmdPort=21718
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$work/munge/socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=$node Default=YES State=UP
END
start slurmctld slurmctld -D
start slurmd slurmd -D

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
before_stopping() { scancel --partition=all && await "the jobs to end" queue_is_empty; }
await "an idle node" node_is_idle
require_loopback_only

loombench deploy slurm bench.yaml --shards 3 >whole.sh
if grep --quiet --fixed-strings --file=postgres/password whole.sh; then fail "The script holds the password."; fi
job=$(sbatch --parsable --wait whole.sh) || fail "The job failed: $(cat slurm-*.out)"
tail -n 30 "slurm-$job.out"
require_merged "results/bench-$job/merged/result.json"

loombench deploy slurm bench.yaml --shards 3 --set duration=20s >killed.sh
job=$(LOOMBENCH_SHARD_TIMEOUT=30s sbatch --parsable killed.sh)
await "shard 2 to measure" test -s "results/bench-$job/shards/shard-2/intervals.csv"
# The columns are PID, JOBID, STEPID, LOCALID and GLOBALID; the run is step 1.
task=$(scontrol listpids "$job.1" | awk '$5 == 2 {print $1}')
# Where the jar has relaunched itself on a newer Java, that is the task's child.
mapfile -t children < <(ps -o pid= --ppid "$task" | tr -d ' ')
kill -KILL "${children[@]}" "$task"
await "the job to end" queue_is_empty
grep -E 'Error|Shard 2' "slurm-$job.out"
[[ $(scontrol show job "$job") == *JobState=FAILED* ]] || fail "A job with a killed shard did not fail."
jq --exit-status '.partial and (.shards | length) == 2' "results/bench-$job/merged/result.json" >/dev/null ||
  fail "The other shards were not merged into a partial result."
echo "OK: with a shard killed the job failed, named it, and kept a partial result."
