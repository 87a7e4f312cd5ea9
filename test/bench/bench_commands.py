"""Benchmarks of the commands that read files, on small and large inputs."""

from measure import compare, measure

VERDICTS = (0, 1, 3)
SIZES = {
    "one 30-op function": ("--ops", 30),
    "one 3,000-op function": ("--ops", 3000),
    "500 functions": ("--ops", 30, "--count", 500),
}


def generated(bench, sizes=SIZES):
    for size in sizes:
        yield size, bench.programs("--profile", "scalar", "--seed", 77, *SIZES[size])


def mlir_opt(file, *passes, program="mlir-opt-22"):
    return measure(program, "--split-input-file", *passes, file, repeat=3)


def bench_gen(bench):
    """Printing programs, beside reading and printing the same ones."""
    for size, file in generated(bench):
        options = ("--profile", "scalar", "--seed", 77, *SIZES[size])
        ours = measure(bench.tool(), "gen", *options, repeat=3)
        compare(size, ours, "mlir-opt", mlir_opt(file))


def bench_check(bench):
    """Checking a pass, beside only running it."""
    for size, file in generated(bench):
        peer = mlir_opt(file, "--canonicalize")
        for how in [(), ("--opt", "mlir-opt-22")]:
            command = (bench.tool(), "check", file, "-p", "canonicalize", *how)
            ours = measure(*command, ok=VERDICTS, repeat=3)
            compare(" ".join((size, *how)), ours, "mlir-opt", peer)


def bench_prove(bench):
    """Proving cse, beside only running it."""
    for size, file in generated(bench, ["one 30-op function", "500 functions"]):
        command = (bench.tool(), "prove", file, "-p", "cse", "--timeout", 1)
        compare(
            size, measure(*command, ok=VERDICTS), "mlir-opt", mlir_opt(file, "--cse")
        )


def bench_opt(bench):
    """lockstep-opt, beside mlir-opt."""
    for size, file in generated(bench):
        ours = mlir_opt(file, "--canonicalize", program=bench.tool("lockstep-opt"))
        compare(size, ours, "mlir-opt", mlir_opt(file, "--canonicalize"))


LOOP = """
func.func @main() -> i32 {{
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = arith.constant {trips} : i32
  %hash = scf.for %i = %zero to %count step %one iter_args(%h = %one) -> i32 : i32 {{
    %square = arith.muli %h, %h : i32
    %next = arith.xori %square, %i : i32
    scf.yield %next : i32
  }}
  return %hash : i32
}}
"""


def bench_run(bench):
    """Interpreting a loop, beside compiling and running it."""
    jit = (
        'mlir-opt-22 --convert-scf-to-cf --convert-to-llvm "$0" | '
        "mlir-runner-22 --entry-point-result=i32"
    )
    for trips in (10, 1_000_000):
        file = bench.folder() / "loop.mlir"
        file.write_text(LOOP.format(trips=trips))
        ours = measure(bench.tool(), "run", file, "--entry", "main", repeat=3)
        peer = measure("sh", "-c", jit, file, repeat=3)
        compare(f"{trips:,} iterations", ours, "mlir-opt and mlir-runner", peer)


# Runs each finding's pipeline, which is the least that a replay must do.
REPLAY = r"""
for folder in "$0"/findings/*; do
  pipeline=$(sed -n 's/^ *"pipeline": "\(.*\)",*$/\1/p' "$folder/case.json")
  timeout 10 mlir-opt-22 "--pass-pipeline=$pipeline" "$folder/before.mlir"
done
exit 0
"""


def bench_folders(bench):
    """merge, report and repro, on the folders of a short and a longer campaign."""
    for seconds in (2, 20):
        shards = [bench.folder(), bench.folder()]
        for index, shard in enumerate(shards):
            bench.fuzz("--shard", f"{index}/2", seconds=seconds, out=shard)
        merged = bench.folder()
        ours = measure(bench.tool(), "merge", "--json", merged, *shards)
        size = f"{ours.counts()['findings']} findings"
        compare(
            f"merge, {size}",
            ours,
            "cp -R",
            measure("cp", "-R", *shards, bench.folder()),
        )
        ours = measure(bench.tool(), "report", merged)
        read = measure("sh", "-c", 'cat "$0"/findings/*/* "$0"/runs/*', merged)
        compare(f"report, {size}", ours, "cat", read)
        ours = measure(bench.tool(), "repro", merged / "findings", ok=VERDICTS)
        compare(
            f"repro, {size}",
            ours,
            "mlir-opt on each",
            measure("sh", "-c", REPLAY, merged),
        )
