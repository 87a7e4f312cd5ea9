"""Checks that includes point one way, and that MLIR and Z3 stay in their folders."""

import re
import subprocess
import sys
from pathlib import Path

LAYERS = ["oracle", "fuzz", "passes", "tools"]
WITHOUT_MLIR = ("oracle/core/", "oracle/interpret/", "oracle/prove/")
# The oracle must not lean on what it tests.
TRANSFORMS = re.compile(r"mlir/(Pass|Transforms|Conversion)/|/Transforms/")


def fault(path, header):
    own, other = path.split("/")[0], header.split("/")[0]
    if other in LAYERS and LAYERS.index(other) > LAYERS.index(own):
        return f"{own}/ may not include {other}/"
    if header.startswith("z3") and not path.startswith("oracle/prove/"):
        return "only oracle/prove/ may include Z3"
    if path.startswith(WITHOUT_MLIR) and header.startswith(
        ("mlir/", "oracle/semantics/", "oracle/native/")
    ):
        return "this folder may not include MLIR"
    if path.startswith("oracle/semantics/") and TRANSFORMS.search(header):
        return "semantics may not use MLIR's transformations"
    return None


def main():
    patterns = [f"{layer}/*.{kind}" for layer in LAYERS for kind in ("h", "cpp")]
    paths = subprocess.check_output(["git", "ls-files", *patterns], text=True).split()
    faults = [
        f"{path}: {header}: {why}"
        for path in paths
        for header in re.findall(
            r'^#include [<"](.*)[>"]', Path(path).read_text(), re.MULTILINE
        )
        if (why := fault(path, header))
    ]
    print(*faults, f"{len(paths)} files, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
