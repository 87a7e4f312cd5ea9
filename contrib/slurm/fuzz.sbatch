#!/bin/bash
# One shard of a campaign, as a task of a Slurm job array that counts from 0 or 1.
#
#   sbatch --array=0-15 fuzz.sbatch OUT SECONDS [options of lockstep fuzz...]
#
# The shard writes OUT/shards/I as it goes, so a task that is killed or requeued
# loses nothing. LOCKSTEP names the tool, if it is not on the PATH.
#
#SBATCH --job-name=lockstep
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

out=${1:?the folder to write to} seconds=${2:?how long to fuzz}
shift 2
shard=$out/shards/$SLURM_ARRAY_TASK_ID

# Start from what the last merge kept.
if [[ -d $out/corpus && ! -d $shard/corpus ]]; then
  mkdir -p "$shard"
  cp -R "$out/corpus" "$shard/"
fi

# With exec, Slurm's SIGTERM reaches Lockstep, which then stops cleanly.
exec "${LOCKSTEP:-lockstep}" fuzz --out "$shard" --time "$seconds" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
