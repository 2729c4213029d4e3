fail() {
  echo "Error: $1" >&2
  exit 1
}

jar=${LOOMBENCH_JAR:-$jar}
out=${LOOMBENCH_OUT:-results/$name-${SLURM_JOB_ID:?submit this script with sbatch}}
loombench=("${JAVA_HOME:+$JAVA_HOME/bin/}java" -jar "$jar")
shard=(--shard auto --shard-timeout "${LOOMBENCH_SHARD_TIMEOUT:-5m}" ${plugins[@]+"${plugins[@]}"})
everywhere=(srun --label --cpu-bind=none --wait=0 --export=ALL)

[[ -r $jar ]] || fail "$jar is not on this node. Copy it to a shared folder, and export LOOMBENCH_JAR."
for secret in ${secrets[@]+"${secrets[@]}"}; do
  [[ -n ${!secret+set} ]] || fail "$secret is not set. Export it, and submit again."
done
[[ ! -e $out ]] || fail "$out exists, and results are never overwritten. Export another LOOMBENCH_OUT."
mkdir -p -- "$out"
print_config >"$out/config.yaml"

echo "== Loading"
"${everywhere[@]}" --kill-on-bad-exit=1 "${loombench[@]}" load "$out/config.yaml" "${shard[@]}" ||
  fail "The load failed; the lines above start with their shard's number. Submitting again resumes it."

echo "== Running"
run=(--run-id "slurm-$SLURM_JOB_ID-$(date +%s)" --out "$out/shards")
if ! $meets_in_database; then
  run+=(--start-at "$(date -u -d "+${LOOMBENCH_START_DELAY:-60} seconds" +%Y-%m-%dT%H:%M:%SZ)")
fi
# When a shard fails the others go on, so that what they measured is saved.
if "${everywhere[@]}" --kill-on-bad-exit=0 "${loombench[@]}" run "$out/config.yaml" "${shard[@]}" "${run[@]}"; then
  partial=
else
  partial=--partial
fi

echo "== Merging"
"${loombench[@]}" merge "$out/shards" --out "$out/merged" $partial ${plugins[@]+"${plugins[@]}"} ||
  fail "The run failed, or could not be merged; see the lines above. What was saved is in $out."
[[ -z $partial ]] || fail "A shard failed; the lines above start with their shard's number. What was saved is in $out."
echo "== Done: $out/merged"
