"""What the checks on shared material have in common."""

import csv
import json
import re
import resource
import subprocess
import sys
from pathlib import Path

FAULTS = {"miscompile", "crash", "invalid-ir", "hang"}


def read_arguments():
    """The `lockstep` program and the shared folder, from the command line."""
    if len(sys.argv) < 3:
        sys.exit(f"usage: {sys.argv[0]} BUILD_DIR SHARED_DIR")
    return Path(sys.argv[1]) / "bin" / "lockstep", Path(sys.argv[2])


def find_llvm_tool(name):
    """A program of the LLVM that the build used."""
    cache = (Path(sys.argv[1]) / "CMakeCache.txt").read_text()
    cmake_dir = Path(re.search(r"(?m)^LLVM_DIR:\w+=(.*)", cache)[1])
    return cmake_dir.parents[2] / "bin" / name


def read_index(folder):
    with open(folder / "INDEX.tsv", newline="") as index:
        return list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))


def run_json(command):
    """The JSON lines of a command, which must end by itself and not by a signal."""
    done = subprocess.run(
        [*command, "--json"], capture_output=True, text=True, check=False
    )
    if done.returncode not in range(4):
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def cpu_seconds():
    """The time that finished child processes have used."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
