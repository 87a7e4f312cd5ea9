"""The PolyBench kernels get a verdict under each of the usual loop transformations."""

import collections
import sys

from common import cpu_seconds, read_arguments, read_index, run_json

PIPELINES = [
    "affine-loop-tile{tile-size=8}",
    "affine-loop-unroll{unroll-factor=4}",
    "affine-loop-fusion",
    "affine-scalrep",
    "lower-affine",
]
# Kernels take several buffers, so a pass that reorders them needs `no-alias`.
RIGHT = {"tested", "conditional", "unchanged"}
# Upstream bugs, which must be caught.
KNOWN_FAULTS = {
    (PIPELINES[0], "kernel_floyd_warshall"): "affine-loop-tile-negative-distance",
    (PIPELINES[0], "kernel_seidel_2d"): "affine-loop-tile-negative-distance",
    (PIPELINES[2], "kernel_doitgen"): "affine-loop-fusion-consumer-overwrites-input",
    (PIPELINES[2], "kernel_fdtd_2d"): "affine-loop-fusion-drops-last-column",
}


def main():
    lockstep, shared = read_arguments()
    folder = shared / "real-ir" / "polybench"
    files = [folder / row["file"] for row in read_index(folder)]
    failed = False
    for pipeline in PIPELINES:
        records = run_json([lockstep, "check", *files, "-p", pipeline])
        failed |= len(records) < len(files)
        for record in records:
            is_known = (pipeline, record["function"]) in KNOWN_FAULTS
            if record["verdict"] not in ({"miscompile"} if is_known else RIGHT):
                print(
                    "FAIL {function} after {pipeline}: {verdict}: {reason}".format(
                        **record
                    )
                )
                failed = True
        counts = collections.Counter(record["verdict"] for record in records)
        print(
            f"polybench, {pipeline}:",
            ", ".join(f"{n} {verdict}" for verdict, n in counts.most_common()),
        )
    print(f"polybench: {cpu_seconds():.1f} s of CPU")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
