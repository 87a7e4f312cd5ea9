"""Lockstep proves or refutes the loop pairs of proofs/, and proves nothing in bugs/.

With -v, every pair is listed with its time.
"""

import collections
import json
import statistics
import sys

from common import cpu_seconds, read_arguments, run_json

WANTED_SHARES = {
    "aligned": 1,
    "invariant": 0.8,
    "realigned": 0.8,
    "shallow": 1,
    "deep": 0.75,
}
# Far more than any pair needs, so that a loaded machine gives the same verdicts.
TIMEOUT = "120"


def prove(lockstep, case, timeout):
    """The record of the entry, and the CPU time taken."""
    start = cpu_seconds()
    records = run_json(
        [
            *(lockstep, "prove", case / "before.mlir", "--after", case / "after.mlir"),
            *("--timeout", timeout, "--jobs", "1"),
        ]
    )
    entry = next(r for r in records if r["function"] in ("f", ""))
    return entry, cpu_seconds() - start


def read_cases(folder):
    for path in sorted(folder.glob("*/case.json")):
        if (path.parent / "after.mlir").exists():
            yield path.parent, json.loads(path.read_text())


def check_tiers(lockstep, shared):
    right, total, times, passed = collections.Counter(), collections.Counter(), [], True
    for case, label in read_cases(shared / "proofs"):
        record, seconds = prove(lockstep, case, TIMEOUT)
        verdict = record["verdict"]
        times.append(seconds)
        total[label["tier"]] += 1
        right[label["tier"]] += verdict == label["expect"]
        if verdict != label["expect"] or "-v" in sys.argv:
            print(f"{seconds:6.2f} s {verdict} {case.name}: {record['reason']}")
        passed &= verdict == label["expect"] or verdict not in ("proved", "miscompile")
    for tier, share in WANTED_SHARES.items():
        print(f"proofs: {tier}: {right[tier]} of {total[tier]}")
        passed &= total[tier] > 0 and right[tier] >= share * total[tier]
    print(f"proofs: median {statistics.median(times):.3f} s of CPU a pair")
    return passed


def check_bugs(lockstep, shared):
    verdicts = collections.Counter()
    for case, label in read_cases(shared / "bugs"):
        if label["kind"] != "miscompile":
            continue
        record, _ = prove(lockstep, case, "5")
        verdicts[record["verdict"]] += 1
        if record["verdict"] == "proved" or (
            record["verdict"] != "miscompile" and "-v" in sys.argv
        ):
            print(f"{record['verdict']} {case.name}: {record['reason']}")
    print("bugs:", ", ".join(f"{n} {verdict}" for verdict, n in verdicts.most_common()))
    return verdicts["miscompile"] > 0 and not verdicts["proved"]


def main():
    lockstep, shared = read_arguments()
    passed = [check(lockstep, shared) for check in (check_tiers, check_bugs)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
