"""Most of the functions that each pipeline changes are proved or shown wrong.

usage: share.py FILE PIPELINE...
"""

import collections
import json
import subprocess
import sys

# A proof takes milliseconds. The share leaves room for a small sample, and for
# programs that are defined on no input.
TIMEOUT = "2"
WANTED_SHARE = 0.75


def is_mostly_decided(path, pipeline):
    command = [
        "lockstep",
        "prove",
        path,
        "-p",
        pipeline,
        "--timeout",
        TIMEOUT,
        "--json",
    ]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    counts = collections.Counter(json.loads(r)["verdict"] for r in output.splitlines())
    print(pipeline, dict(counts))
    changed = counts.total() - counts["unchanged"]
    return counts["proved"] + counts["miscompile"] >= WANTED_SHARE * changed > 0


if __name__ == "__main__":
    results = [is_mostly_decided(sys.argv[1], p) for p in sys.argv[2:]]
    sys.exit(not all(results))
