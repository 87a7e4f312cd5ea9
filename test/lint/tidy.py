"""Runs clang-tidy on every source file of the build: tidy.py BUILD_DIR [FILE...].

Reading MLIR's headers is nearly all of the time, so the files of a folder are first
tried joined into one. A file that draws a complaint there is tried again by itself,
and only what it draws then counts.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from bisect import bisect_left
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCAL_NAME = re.compile(
    r"^(?:static [^(={]*?|constexpr [^(={]*?|struct |class |enum class )"
    r"(\w+)\s*(?:[(={]|:(?!:))",
    re.MULTILINE,
)


def split_by_names(paths):
    """Groups in which no two files seem to define one name."""
    groups = []
    for path in paths:
        names = set(LOCAL_NAME.findall(path.read_text()))
        group = next((g for g in groups if not g[1] & names), None)
        if group is None:
            groups.append(group := ([], set()))
        group[0].append(path)
        group[1].update(names)
    return [members for members, _ in groups]


def tidy(path, flags):
    command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", path]
    return subprocess.run(
        [*command, "--", *flags], capture_output=True, text=True, check=False
    )


def complaints(paths, flags):
    if len(paths) == 1:
        run = tidy(paths[0], flags)
        return [run.stdout + run.stderr] if run.returncode else []
    texts = [path.read_text() for path in paths]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(texts)
        joined.flush()
        run = tidy(joined.name, flags)
    if run.returncode == 0:
        return []
    ends = list(accumulate(text.count("\n") for text in texts))
    lines = re.findall(rf"{re.escape(joined.name)}:(\d+):\d+: error", run.stdout)
    blamed = {paths[bisect_left(ends, int(line))] for line in lines}
    if not blamed and "[clang-diagnostic-error]" not in run.stdout:
        return [run.stdout + run.stderr]
    blamed = blamed or set(paths)
    groups = [[path] for path in blamed] + [[p for p in paths if p not in blamed]]
    return [found for group in groups if group for found in complaints(group, flags)]


def main(build, *only):
    listed = subprocess.check_output(["git", "ls-files", "*.cpp"], text=True).split()
    wanted = {os.path.abspath(path) for path in only or listed}
    alike = defaultdict(list)
    for entry in json.loads(Path(build, "compile_commands.json").read_text()):
        if entry["file"] in wanted:
            wanted.remove(entry["file"])
            flags = tuple(shlex.split(entry["command"].partition(" -o ")[0])[1:])
            alike[Path(entry["file"]).parent, flags].append(Path(entry["file"]))
    # What the build leaves out, such as examples, has the flags of the product.
    common = max(alike, key=lambda key: len(alike[key]))[1]
    jobs = [([Path(path)], common) for path in sorted(wanted)]
    jobs += [
        (group, flags)
        for (_, flags), paths in alike.items()
        for group in split_by_names(paths)
    ]
    jobs.sort(key=lambda job: -len(job[0]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = [c for cs in pool.map(lambda job: complaints(*job), jobs) for c in cs]
    files = sum(len(paths) for paths, _ in jobs)
    print(*found, f"{files} files, {len(found)} with complaints", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
