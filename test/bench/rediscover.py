"""Does a short campaign find again each kind of known fault?

For each pipeline that is faulty in MLIR 22 in SHARED/bugs, and each kind of fault that it has, runs
`fuzz -p PIPELINE --time 30 --jobs 1` from an empty corpus, and stops it once it has found them all.
The campaign sees the pipeline and nothing else of the case.
"""

import argparse
import json
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path


def read_faults(shared):
    """The kinds of fault of each pipeline."""
    kinds = defaultdict(set)
    for path in sorted(shared.glob("bugs/*/case.json")):
        case = json.loads(path.read_text())
        if 22 in case["faulty"]:
            kinds[case["pipeline"]].add(case["kind"])
    return kinds


def hunt(lockstep, pipeline, kinds, options):
    """The seconds after which each of `kinds` was first found."""
    found = {}
    with tempfile.TemporaryDirectory() as out:
        command = [lockstep, "fuzz", "-p", pipeline, "--jobs", "1", "--out", out]
        command += ["--time", options.time, "--seed", options.seed]
        start = time.monotonic()
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as campaign:
            for line in campaign.stderr:
                news = re.match(r"found: (\S+) in ", line)
                if news and news[1] in kinds - found.keys():
                    found[news[1]] = time.monotonic() - start
                    if len(found) == len(kinds):
                        campaign.send_signal(signal.SIGINT)
        if campaign.returncode == 2:
            sys.exit(f"fuzz refused {pipeline}")
        cases = Path(out).glob("findings/*/case.json")
        stored = {json.loads(case.read_text())["kind"] for case in cases}
    return {kind: seconds for kind, seconds in found.items() if kind in stored}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--time", default="30", help="seconds for each pipeline")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--only", default="", help="a pattern for the pipelines")
    options = parser.parse_args()

    hits = total = 0
    for pipeline, kinds in read_faults(options.shared).items():
        if not re.search(options.only, pipeline):
            continue
        found = hunt(options.build / "bin" / "lockstep", pipeline, kinds, options)
        for kind in sorted(kinds):
            when = f"{found[kind]:5.1f} s" if kind in found else " missed"
            print(f"{when}  {kind:10}  {pipeline}", flush=True)
        hits += len(found)
        total += len(kinds)
    if not total:
        sys.exit("no known fault matches")
    print(f"found {hits} of {total} ({hits / total:.0%})")


if __name__ == "__main__":
    main()
