#!/bin/bash
# Runs contrib/slurm on a one-node cluster of its own, and kills a shard midway.
#
#   sudo test/cluster/slurm-loopback.sh BUILD_DIR
#
# Needs Debian's slurm-wlm and munge. The cluster has its own key, and listens
# on the loopback device of a network namespace that ends with this script.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
  exec unshare --net --uts "$0" --inside "$(realpath "${1:?the build folder}")"
fi
export LOCKSTEP=$2/bin/lockstep
scripts=$(realpath "$(dirname "$0")/../../contrib/slurm")
hostname localhost
ip link set lo up
# Slurm resolves names only on a host that has an address besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

work=$(mktemp -d)
chmod 755 "$work"
cd "$work"
daemons=()
stop() {
  scancel --quiet --me --signal=KILL --batch 2>/dev/null || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap stop EXIT
fail() {
  tail -n 20 ./*.log ./*.out >&2 || true
  echo "FAIL: $*" >&2
  exit 1
}
# await WHAT COMMAND...: waits until COMMAND succeeds.
await() {
  local what=$1
  shift
  for _ in $(seq 240); do
    "$@" && return
    sleep 0.5
  done
  fail "gave up waiting for $what"
}

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=lockstep
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=localhost Default=YES State=UP
CONF

mungekey --create --keyfile=munge.key
munged --foreground --force --key-file="$work/munge.key" \
  --socket="$work/munge.socket" --pid-file="$work/munged.pid" \
  --seed-file="$work/munged.seed" >munged.log 2>&1 &
daemons+=($!)
await munge test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N localhost >slurmd.log 2>&1 &
daemons+=($!)
isIdle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
await "the node" isIdle

out="$work/my campaign"
array=$(sbatch --parsable --array=0-2 "$scripts/fuzz.sbatch" "$out" 15 \
  -p scf-for-loop-range-folding -p 'scf-for-loop-peeling{peel-front}')
merge=$(sbatch --parsable --dependency="afterany:$array" "$scripts/merge.sbatch" "$out")

hasFinding() { compgen -G "$out/shards/1/findings/*/case.json" >/dev/null; }
await "a finding of shard 1" hasFinding
scancel --batch --signal=KILL "${array}_1"
isDone() { [[ -z $(squeue --noheader) ]]; }
await "the jobs" isDone

scontrol show job "${array}_1" | grep -q 'ExitCode=0:9' || fail "shard 1 was not killed"
scontrol show job "$merge" | grep -q 'ExitCode=0:0' || fail "the merge failed"
for finding in "$out"/shards/*/findings/*; do
  [[ -f $out/findings/${finding##*/}/case.json ]] || fail "$finding was not merged"
done
[[ -s $out/index.html ]] || fail "there is no report"
if pgrep --full -- "--out $work/" >/dev/null; then
  fail "a process of the killed shard is left"
fi
status=0
"$LOCKSTEP" repro "$out/findings" >repro.log || status=$?
[[ $status == 1 ]] || fail "the merged findings do not replay"
grep ' programs in the corpus' slurm-*.out
echo "PASS: three shards ran, one was killed, and the merge has all their findings"
