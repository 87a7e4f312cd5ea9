#!/usr/bin/env python3
"""Times each feature beside its peer or its floor.

A benchmark is a function `bench_NAME(bench)` in a file `bench_*.py` of this folder.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from measure import Bench


def find_benchmarks():
    benchmarks = {}
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        for name, function in vars(importlib.import_module(path.stem)).items():
            if name.startswith("bench_"):
                benchmarks[name.removeprefix("bench_")] = function
    return benchmarks


def main():
    benchmarks = find_benchmarks()
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=Path, help="built with the target test-programs")
    parser.add_argument("names", nargs="*", help="any of: " + ", ".join(benchmarks))
    parser.add_argument("--shared", type=Path, help="a folder of further inputs")
    parser.add_argument("--scale", type=float, default=1, help="of campaigns' times")
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error("no such benchmark: " + ", ".join(sorted(unknown)))

    failed = False
    for name in options.names or benchmarks:
        print(f"{name}: {benchmarks[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            build = options.build.resolve()
            try:
                benchmarks[name](
                    Bench(build, options.shared, Path(scratch), options.scale)
                )
            except (RuntimeError, FileNotFoundError) as error:
                print(f"  failed: {error}")
                failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
