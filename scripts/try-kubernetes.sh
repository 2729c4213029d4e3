#!/bin/bash
# Shows that a real kube-apiserver accepts the manifest of 'deploy kubernetes', and that the Job's controller makes its
# pods under the restricted security profile. There is no node, so no pod runs: the script and config that the
# server stored are run as three plain processes instead.
# Needs: apt-get install postgresql jq iproute2 openssl
#        micromamba create -p DIR -c conda-forge kubernetes-server kubernetes-client etcd, with DIR/bin on PATH
set -euo pipefail
# shellcheck source=scripts/common.bash
source "$(dirname "$0")/common.bash"
require etcd kube-apiserver kube-controller-manager kubectl openssl jq

start_database
start etcd etcd --data-dir etcd --listen-client-urls http://127.0.0.1:21779 --advertise-client-urls http://127.0.0.1:21779 \
  --listen-peer-urls http://127.0.0.1:21780
token=$(openssl rand -hex 24)
(
  umask 077
  openssl genrsa -out accounts.key 2048 2>/dev/null
  echo "$token,admin,admin,system:masters" >tokens.csv
  cat >kubeconfig <<END
apiVersion: v1
kind: Config
clusters: [{name: test, cluster: {server: "https://127.0.0.1:21743", certificate-authority: certificates/apiserver.crt}}]
users: [{name: admin, user: {token: "$token"}}]
contexts: [{name: test, context: {cluster: test, user: admin, namespace: bench}}]
current-context: test
END
)
export KUBECONFIG=$work/kubeconfig KUBECACHEDIR=$work/cache
start apiserver kube-apiserver --etcd-servers=http://127.0.0.1:21779 --bind-address=127.0.0.1 --secure-port=21743 \
  --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --cert-dir=certificates --token-auth-file=tokens.csv \
  --authorization-mode=RBAC --service-account-issuer=https://127.0.0.1:21743 --service-account-key-file=accounts.key \
  --service-account-signing-key-file=accounts.key --service-cluster-ip-range=127.1.0.0/24
await kube-apiserver kubectl get --raw /readyz
start controllers kube-controller-manager --kubeconfig=kubeconfig --secure-port=0 --leader-elect=false \
  --controllers=job,serviceaccount --flex-volume-plugin-dir="$work/volume-plugins"
require_loopback_only
kubectl version

kubectl create namespace bench
kubectl label namespace bench pod-security.kubernetes.io/enforce=restricted pod-security.kubernetes.io/warn=restricted
await "the service account" kubectl get serviceaccount default
loombench deploy kubernetes bench.yaml --shards 3 --image loombench:test >job.yaml
if grep --quiet --fixed-strings --file=postgres/password job.yaml; then fail "The manifest holds the password."; fi
kubectl create secret generic loombench --from-env-file=<(echo "PGPASSWORD=$PGPASSWORD")
kubectl apply --validate=strict --warnings-as-errors --filename job.yaml
has_pods() { kubectl get pods --output json | tee pods.json | jq --exit-status '.items | length == 3'; }
await "the Job's three pods" has_pods
kubectl get job,pods,persistentvolumeclaims
jq --exit-status 'all(.items[].spec.containers[0].env; any(.name == "JOB_COMPLETION_INDEX"))' pods.json >/dev/null ||
  fail "The pods are not given their index."
echo "OK: the server accepted the manifest, and the Job has three indexed pods."

mkdir job results
for file in config.yaml pod.bash; do
  kubectl get configmap loombench-bench --output json | jq --join-output ".data[\"$file\"]" >"job/$file"
done
run_id=$(jq --exit-status --raw-output '.items[0].metadata.labels["batch.kubernetes.io/controller-uid"]' pods.json)
for index in 0 1 2; do
  start "pod-$index" env --chdir=results JOB_COMPLETION_INDEX=$index LOOMBENCH_SHARD_COUNT=3 LOOMBENCH_RUN_ID="$run_id" \
    bash "$work/job/pod.bash"
done
for _ in 0 1 2; do
  wait "${started[-1]}" || fail "A pod's script failed: $(tail pod-*.log)"
  unset 'started[-1]'
done
require_merged "results/bench-$run_id/merged/result.json"

kubectl patch pod "$(jq --raw-output '.items[0].metadata.name' pods.json)" --subresource=status --patch '{"status": {"phase": "Failed"}}'
kubectl wait job/loombench-bench --for=condition=Failed --timeout=120s
echo "OK: one pod that is marked failed fails the Job."
