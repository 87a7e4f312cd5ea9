"""Each large failing program comes down to a few ops, quickly, and still fails."""

import json
import re
import sys
import tempfile
from pathlib import Path

from common import cpu_seconds, read_arguments, run_json

MAX_OPS, MAX_SECONDS = 15, 5


def count_ops(text):
    """Of the printed module, with its terminators, but not its functions."""
    return len(
        re.findall(
            r"^\s+(?:%[^=\n]*= )?(?!func\.func)(?:\"?\w+\.|return|call)",
            text,
            re.MULTILINE,
        )
    )


def main():
    lockstep, shared = read_arguments()
    cases = sorted((shared / "bloated").glob("*/case.json"))
    failed = not cases
    for case in cases:
        pipeline = json.loads(case.read_text())["pipeline"]
        source = case.with_name("input.mlir")
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch) / "reduced.mlir"
            start = cpu_seconds()
            run_json([lockstep, "reduce", source, "-p", pipeline, "-o", output])
            seconds = cpu_seconds() - start
            ops = count_ops(output.read_text())
            [line] = run_json([lockstep, "check", output, "-p", pipeline])
        good = (
            0 < ops <= MAX_OPS
            and seconds <= MAX_SECONDS
            and line["verdict"] == "miscompile"
        )
        failed |= not good
        print(
            f"{'ok    ' if good else 'FAILED'} {case.parent.name:24}",
            f"{count_ops(source.read_text()):4} ops to {ops:2}",
            f"in {seconds:.2f} CPU s: {line['verdict']}",
        )
    return failed


if __name__ == "__main__":
    sys.exit(main())
