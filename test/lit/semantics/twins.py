"""Checks a file of functions against right and wrong variants of itself.

usage: twins.py FILE SCRATCH [PIPELINE | OPTION...]

Comments that start with `SAME:` or `WRONG:` stand for the line above them. With
the first put in, each function must be `tested`, in both directions; with the
second, it must be a `miscompile`. PIPELINE makes the right variant in place of
`SAME:`, so that MLIR's own lowering vouches for each meaning.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def make_variant(text, marker):
    def replace(match):
        lines = re.findall(f"// {marker}:(.*\n)", match[2])
        return "".join(lines) or match[1]

    return re.sub(r"(.*\n)((?: *// (?:SAME|WRONG):.*\n)+)", replace, text)


def expect(verdict, functions, arguments):
    command = ["lockstep", "check", *arguments, "--json"]
    output = subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=False
    ).stdout
    records = {r["function"]: r for r in map(json.loads, output.splitlines())}
    failed = [f for f in functions if records.get(f, {}).get("verdict") != verdict]
    for function in failed:
        print(f"@{function} is not {verdict}: {records.get(function, records.get(''))}")
    return not failed


def main(path, scratch, *options):
    pipeline = None
    if options and not options[0].startswith("--"):
        pipeline, *options = options
    text = Path(path).read_text()
    functions = re.findall(r"\.func @(\w+)", text)
    same, wrong = f"{scratch}.same.mlir", f"{scratch}.wrong.mlir"
    Path(same).write_text(make_variant(text, "SAME"))
    Path(wrong).write_text(make_variant(text, "WRONG"))
    right = (
        [[path, "-p", pipeline]]
        if pipeline
        else [[path, "--after", same], [same, "--after", path]]
    )
    results = [
        expect("tested", functions, [*arguments, *options]) for arguments in right
    ]
    results.append(expect("miscompile", functions, [path, "--after", wrong, *options]))
    return 0 if functions and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
