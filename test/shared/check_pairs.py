"""`prove` gives mlir-tv's verdict on its own tests, or differs for a known reason.

pair_differences.tsv lists each difference with its reason, which
docs/semantics.md explains. With -v, every pair is listed with its time.
"""

import csv
import statistics
import sys
from pathlib import Path

from common import cpu_seconds, read_arguments, read_index, run_json

AGREEING = {
    "correct": {"proved", "unchanged"},
    "incorrect": {"miscompile"},
    "always-ub": {"vacuous"},
}
# Over the functions of a pair, the first of these stands for all.
PRECEDENCE = ["error", "miscompile", "unknown", "unsupported", "bounded", "tested"]
PRECEDENCE += ["conditional", "vacuous", "proved", "unchanged"]
WANTED_SHARE = 0.9
HERE = Path(__file__).resolve().parent


def prove(lockstep, folder, row):
    command = [lockstep, "prove", folder / row["src"], "--after", folder / row["tgt"]]
    command += ["--jobs", "1", "--timeout", "4"]
    if "--associative" in row["flags"]:
        command += ["--assume", "reassoc"]
    start = cpu_seconds()
    record = min(run_json(command), key=lambda r: PRECEDENCE.index(r["verdict"]))
    return record, cpu_seconds() - start


def read_differences():
    with open(HERE / "pair_differences.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return {row["pair"]: row["verdict"] for row in rows}


def main():
    lockstep, shared = read_arguments()
    folder = shared / "real-ir" / "pairs"
    differences = read_differences()
    same = explained = false_proofs = 0
    times = []
    for row in read_index(folder):
        record, seconds = prove(lockstep, folder, row)
        name, verdict = row["src"].removesuffix(".src.mlir"), record["verdict"]
        agrees = verdict in AGREEING[row["expect"]]
        is_known = differences.get(name) == verdict
        times.append(seconds)
        same += agrees
        explained += is_known and not agrees
        false_proofs += (
            row["expect"] == "incorrect" and verdict == "proved" and not is_known
        )
        if not (agrees or is_known) or "-v" in sys.argv:
            print(
                f"{seconds:5.2f} s {name}: {row['expect']}, {verdict}: {record['reason']}"
            )
    print(
        f"pairs: of {len(times)}, {same} have mlir-tv's verdict and {explained} differ"
        f" for a known reason; {false_proofs} false proofs"
    )
    print(f"pairs: median {1000 * statistics.median(times):.0f} ms of CPU a pair")
    return (
        0 if same + explained >= WANTED_SHARE * len(times) and not false_proofs else 1
    )


if __name__ == "__main__":
    sys.exit(main())
