"""Lockstep decides most functions that the pipelines of real-ir/lit change.

Each fault reported must be a known upstream bug: lit_faults.tsv names it.
With -v, every function that is not plainly `tested` is listed.
"""

import collections
import concurrent.futures
import csv
import os
import re
import sys
import time
from pathlib import Path

from common import (
    FAULTS,
    cpu_seconds,
    find_llvm_tool,
    read_arguments,
    read_index,
    run_json,
)

DECIDED = FAULTS | {"tested", "conditional"}
# These say nothing about a change: there was none, or no program came of it.
NOT_CHANGED = {"unchanged", "error", "rejected"}
WANTED_SHARE = 0.85
HERE = Path(__file__).resolve().parent


def check_file(lockstep, folder, row):
    path = folder / row["file"]
    command = [lockstep, "check", path, "-p", row["pipeline"], "--jobs", "1"]
    if re.search(r"(?m)^[^/\n]*\btest\.\w", path.read_text()):
        command += ["--opt", find_llvm_tool("mlir-opt")]
    return [record | {"file": row["file"]} for record in run_json(command)]


def read_known_faults():
    with open(HERE / "lit_faults.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return {(row["file"], name) for row in rows for name in row["functions"].split()}


def main():
    lockstep, shared = read_arguments()
    folder = shared / "real-ir" / "lit"
    start = time.monotonic()
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        files = pool.map(
            lambda row: check_file(lockstep, folder, row), read_index(folder)
        )
        records = [record for file in files for record in file]
    seconds = time.monotonic() - start

    known = read_known_faults()
    unexamined = [
        r
        for r in records
        if r["verdict"] in FAULTS and (r["file"], r["function"]) not in known
    ]
    doubtful = [r for r in records if r["verdict"] not in ("tested", "unchanged")]
    for record in doubtful if "-v" in sys.argv else unexamined:
        print("{verdict} {file} @{function}: {reason}".format(**record))

    counts = collections.Counter(record["verdict"] for record in records)
    changed = sum(n for verdict, n in counts.items() if verdict not in NOT_CHANGED)
    decided = sum(counts[verdict] for verdict in DECIDED)
    print("lit:", ", ".join(f"{n} {verdict}" for verdict, n in counts.most_common()))
    print(
        f"lit: decided {decided} of {changed} changed functions ({decided / changed:.1%})"
    )
    print(
        f"lit: {len(unexamined)} unexamined faults; {seconds:.1f} s, {cpu_seconds():.1f} s of CPU"
    )
    return 0 if decided >= WANTED_SHARE * changed and not unexamined else 1


if __name__ == "__main__":
    sys.exit(main())
