#!/bin/bash
# Joins the shards that fuzz.sbatch wrote, however they ended, and reports.
#
#   sbatch --dependency=afterany:ARRAY merge.sbatch OUT [options of lockstep merge...]
#
#SBATCH --job-name=lockstep-merge
#SBATCH --ntasks=1
set -uo pipefail

out=${1:?the folder that the shards wrote to}
shift
"${LOCKSTEP:-lockstep}" merge "$out" "$out"/shards/* "$@"
status=$?
"${LOCKSTEP:-lockstep}" report "$out" || exit
exit $status
