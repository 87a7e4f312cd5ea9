"""`check` catches each undisputed case of bugs/, and no case of traps/.

A case is checked with its pipeline, in each version of MLIR that it names and
that is installed, and against its stored result.
"""

import concurrent.futures
import json
import os
import shutil
import sys

from common import FAULTS, read_arguments, run_json

LINKED_VERSION = 22
# A case that hangs costs this long; a slow pass on a loaded machine stays under it.
PASS_TIMEOUT = "5"


def list_calls(folder, case):
    """Yields a name, the arguments of `check`, and the faults that it may report."""
    before, after = folder / "before.mlir", folder / "after.mlir"
    wanted = {case["kind"]} if "kind" in case else set()
    if after.exists():
        yield "--after", [before, "--after", after], wanted

    faulty = case.get("faulty", [LINKED_VERSION])
    for version in faulty + case.get("fixed", []):
        call = [before, "-p", case["pipeline"]]
        if case.get("kind") == "hang":
            call += ["--pass-timeout", PASS_TIMEOUT]
        if version != LINKED_VERSION:
            if not shutil.which(f"mlir-opt-{version}"):
                continue
            call += ["--opt", f"mlir-opt-{version}"]
        yield f"MLIR {version}", call, wanted if version in faulty else set()


def check_case(lockstep, folder):
    """Gives a line for each call whose verdict is wrong, and the number of calls."""
    case = json.loads((folder / "case.json").read_text())
    calls = list(list_calls(folder, case))
    problems = []
    for name, call, wanted in calls:
        records = run_json([lockstep, "check", *call, "--jobs", "1"])
        verdicts = {record["verdict"] for record in records}
        found = verdicts & FAULTS
        excused = case.get("disputed") and not found
        if not records or "error" in verdicts or (found != wanted and not excused):
            told = "; ".join(f"{r['verdict']}: {r['reason']}" for r in records)
            problems.append(f"{folder.parent.name}/{folder.name}, {name}: {told}")
    return problems, len(calls)


def main():
    lockstep, shared = read_arguments()
    folders = sorted([*shared.glob("bugs/*/"), *shared.glob("traps/*/")])
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda f: check_case(lockstep, f), folders))
    problems = [line for lines, _ in results for line in lines]
    calls = sum(count for _, count in results)
    print(*problems, sep="\n")
    print(
        f"bugs: {calls - len(problems)} of {calls} calls on {len(folders)} cases are right"
    )
    return 1 if problems or not folders else 0


if __name__ == "__main__":
    sys.exit(main())
