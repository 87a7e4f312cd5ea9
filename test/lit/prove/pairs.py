"""Proves the pairs of functions in a file, and refutes their wrong twins.

usage: pairs.py FILE SCRATCH [OPTION...]

`@name.after` is what a pass made of `@name`, and must be `proved`. A comment
that starts with `WRONG:` stands for the line above it; with those put in, each
pair must be a `miscompile`, or what a comment `TWIN: verdict` in it says.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

FUNCTION = r"(?ms)^func\.func @(\w+)(\.after)?\(.*?^}\n"


def keep(text, after):
    def choose(match):
        return match[0].replace(".after(", "(", 1) if bool(match[2]) == after else ""

    return re.sub(FUNCTION, choose, text)


def prove(before, after, options, wanted):
    command = ["lockstep", "prove", before, "--after", after, "--timeout", "300"]
    done = subprocess.run(
        [*command, *options, "--json"], stdout=subprocess.PIPE, text=True, check=False
    )
    records = {r["function"]: r for r in map(json.loads, done.stdout.splitlines())}
    failed = [f for f in wanted if records.get(f, {}).get("verdict") != wanted[f]]
    for name in failed:
        print(f"@{name} is not {wanted[name]}: {records.get(name, records.get(''))}")
    return not failed


def main(path, scratch, *options):
    text = Path(path).read_text()
    before, after, wrong = (f"{scratch}.{n}.mlir" for n in ("before", "after", "wrong"))
    Path(before).write_text(keep(text, False))
    Path(after).write_text(keep(text, True))
    Path(wrong).write_text(re.sub(r".*\n *// WRONG:", " ", keep(text, True)))
    twins = {
        match[1]: (re.findall(r"// TWIN: (\w+)", match[0]) or ["miscompile"])[0]
        for match in re.finditer(FUNCTION, text)
        if match[2]
    }
    results = [
        prove(before, after, options, dict.fromkeys(twins, "proved")),
        prove(before, wrong, options, twins),
    ]
    return 0 if twins and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
