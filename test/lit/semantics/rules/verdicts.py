"""Checks the verdict on each pair of a file.

usage: verdicts.py FILE SCRATCH [check|prove]

Each chunk holds a source, a line `// AFTER VERDICT [WORDS OF THE REASON]`, and a
target. A `conditional` pair must pass once its assumption, the last word, is made.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def check(verb, scratch, *options):
    command = ["lockstep", verb, f"{scratch}.0", "--after", f"{scratch}.1"]
    run = subprocess.run(
        [*command, "--json", *options], stdout=subprocess.PIPE, check=False
    )
    (record,) = map(json.loads, run.stdout.splitlines())
    return record


def main(path, scratch, verb="check"):
    wrong = 0
    for chunk in Path(path).read_text().split("// -----"):
        source, verdict, words, target = re.split(r"// AFTER (\S+) ?(.*)", chunk)
        Path(f"{scratch}.0").write_text(source)
        Path(f"{scratch}.1").write_text(target)
        record = check(verb, scratch)
        is_right = record["verdict"] == verdict and words in record["reason"]
        if is_right and verdict == "conditional":
            record = check(verb, scratch, "--assume", words.split()[-1])
            is_right = record["verdict"] == "tested"
        if not is_right:
            print(f"wanted {verdict} {words}, got {record}")
        wrong += not is_right
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
