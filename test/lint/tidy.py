"""Runs clang-tidy on every source file of the build: tidy.py BUILD_DIR [FILE...]."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# Without precompiled headers, this also shows that each file includes what it uses.
PRECOMPILED = re.compile(r"-Xclang -include(-pch)? -Xclang (\"[^\"]*\"|\S+)")


def main(build, *only):
    listed = subprocess.check_output(["git", "ls-files", "*.cpp"], text=True).split()
    wanted = {os.path.abspath(path) for path in only or listed}
    entries = {
        entry["file"]: dict(entry, command=PRECOMPILED.sub("", entry["command"]))
        for entry in json.loads(Path(build, "compile_commands.json").read_text())
        if entry["file"] in wanted
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(
            json.dumps([*entries.values()])
        )
        command = ["run-clang-tidy-22", "-quiet", "-hide-progress", "-p", folder]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
