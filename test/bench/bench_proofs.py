"""How much the prover decides, and how fast."""

import collections
import csv
import json
import re

from measure import measure, row

VERDICTS = (0, 1, 2, 3)
FAULTS = ("miscompile", "crash", "invalid-ir", "hang")
PASSES_BY_PROFILE = {
    "scalar": [
        *("canonicalize", "cse", "loop-invariant-code-motion", "sccp"),
        *("scf-for-to-while", "convert-scf-to-cf"),
    ],
    "tfg": ["tfg-eliminate-passthrough-iter-args"],
    "tf": ["convert-tf-control-flow-to-scf"],
    "mixed-dialects": ["tf-order-by-dialect"],
    "rank-0-linalg": ["tf-jitrt-detensorize-linalg"],
}
LOOP = re.compile(r'"scf\.(for|while|parallel|forall)"')


def prove(bench, file, pipeline, *options):
    """The verdicts of the changed functions, and the CPU time."""
    command = (bench.tool(), "prove", file, "-p", pipeline, "--jobs", 1, "--json")
    run = measure(*command, "--timeout", 0.5, *options, ok=VERDICTS)
    records = map(json.loads, run.output.splitlines())
    counts = collections.Counter(record["verdict"] for record in records)
    for verdict in ("unchanged", "error", "rejected"):
        del counts[verdict]
    return counts, run.cpu


def bench_decided(bench):
    """Generated 60-op programs: how many are decided, and how many a second."""
    for profile, pipelines in PASSES_BY_PROFILE.items():
        count = int(300 * bench.scale)
        file = bench.programs(
            "--profile", profile, "--ops", 60, "--count", count, "--generic"
        )
        if profile == "scalar":
            chunks = file.read_text().split("// -----\n")
            file.write_text("// -----\n".join(filter(LOOP.search, chunks)))
        for pipeline in pipelines:
            counts, seconds = prove(bench, file, pipeline)
            decided = counts["proved"] + sum(counts[fault] for fault in FAULTS)
            row(f"{pipeline}: decided", decided, "changed", counts.total(), "")
            row(f"{pipeline}: changed", counts.total(), "CPU seconds", seconds, "")


def bench_proved(bench):
    """MLIR's own tests, in real-ir/lit of --shared: how many functions are proved."""
    if not bench.shared:
        return
    folder = bench.shared / "real-ir" / "lit"
    counts = collections.Counter()
    with open(folder / "INDEX.tsv", newline="") as index:
        for entry in csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE):
            file = folder / entry["file"]
            outside = re.search(r"(?m)^[^/\n]*\btest\.\w", file.read_text())
            options = ("--opt", "mlir-opt-22") if outside else ()
            counts += prove(bench, file, entry["pipeline"], *options)[0]
    print("  " + ", ".join(f"{n} {verdict}" for verdict, n in counts.most_common()))
    row("proved", counts["proved"], "changed", counts.total(), "")
