"""Each program in real-ir/integration prints what its CHECK lines say."""

import re
import subprocess
import sys

from common import find_llvm_tool, read_arguments, read_index


def find_failure(lockstep, path, entry):
    run = subprocess.run(
        [lockstep, "run", path, "--entry", entry], capture_output=True, check=False
    )
    if run.returncode != 0:
        return run.stderr
    flags = (
        ["--match-full-lines"]
        if re.search("RUN:.*--match-full-lines", path.read_text())
        else []
    )
    check = subprocess.run(
        [find_llvm_tool("FileCheck"), path, *flags],
        input=run.stdout,
        capture_output=True,
        check=False,
    )
    return check.stderr if check.returncode != 0 else None


def main():
    lockstep, shared = read_arguments()
    folder = shared / "real-ir" / "integration"
    rows = read_index(folder)
    passed = 0
    for row in rows:
        failure = find_failure(lockstep, folder / row["file"], row["entry"])
        if failure is None:
            passed += 1
        else:
            print(f"FAIL {row['file']}\n{failure.decode()[:600]}")
    print(f"integration: {passed} of {len(rows)} programs print what they should")
    return 0 if rows and passed == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
