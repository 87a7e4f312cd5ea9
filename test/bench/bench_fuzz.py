"""Benchmarks of `lockstep fuzz`."""

import re
import statistics

from measure import measure, row

SCALAR = ("-p", "canonicalize", "--profile", "scalar", "--ops", 60)

# What a user without Lockstep writes: lower the program as it is and after the
# pass, run both, and compare.
SHELL_LOOP = """
opt=$1; shift
lower='--convert-scf-to-cf --arith-expand --convert-to-llvm --reconcile-unrealized-casts'
for file; do
  "$opt" --canonicalize "$file" -o "$file.after"
  for side in "$file" "$file.after"; do
    mlir-opt-22 $lower "$side" | timeout 2 mlir-runner-22 -e main \
      --entry-point-result=i32 >"$side.out"
  done
  diff "$file.out" "$file.after.out"
done
exit 0
"""


def microseconds_a_case(run):
    return 1e6 * run.cpu / run.counts()["cases"]


def time_a_case(bench, profile, ops, runs):
    """Prints the workers' microseconds a case beside the floor, and gives them."""
    count = int(runs * bench.scale / 5)
    floor = measure(bench.tool("case-floor"), "canonicalize", profile, ops, count)
    options = ("-p", "canonicalize", "--profile", profile, "--ops", ops)
    counts = bench.fuzz(*options, runs=runs).counts()
    ours = 1e6 * counts["workerSeconds"] / counts["cases"]
    what = (
        f"{profile}, {counts['inputs'] / counts['changed']:.1f} inputs a changed case"
    )
    row(what, ours, "clone, pass and verify", float(floor.output), "us")
    return ours


def bench_case(bench):
    """A whole case through canonicalize, on 60-op scalar programs."""
    ours = time_a_case(bench, "scalar", 60, runs=30_000)
    count = 1000
    file = bench.programs("--profile", "scalar", "--ops", 60, "--count", count)
    peer = measure(
        "mlir-opt-22", "--split-input-file", "--canonicalize", file, ok=(0, 1)
    )
    row("the same", ours, "one mlir-opt process", 1e6 * peer.cpu / count, "us")


def bench_profiles(bench):
    """A whole case through canonicalize, on each profile."""
    for profile in measure(bench.tool("case-floor")).output.split():
        time_a_case(bench, profile, 0, runs=10_000)


def with_main(program):
    """Adds a `main` that calls `@f` on ones, and returns a sum of its results."""
    arguments, results = re.search(
        r"func\.func @f\((.*?)\)(?: -> \(?(.*?)\)?)? \{", program
    ).groups(default="")
    types = re.findall(r": (\w+)", arguments)
    lines = [f"%a{i} = arith.constant 1 : {type}" for i, type in enumerate(types)]
    operands = ", ".join(f"%a{i}" for i in range(len(types)))
    outputs = re.findall(r"\w+", results)
    bound = f"%r:{len(outputs)} = " if outputs else ""
    lines += [
        f"{bound}func.call @f({operands}) : ({', '.join(types)}) -> ({results})",
        "%s0 = arith.constant 0 : index",
    ]
    for i, type in enumerate(outputs):
        value = f"%r#{i}"
        if type != "index":
            lines.append(f"%c{i} = arith.index_cast {value} : {type} to index")
            value = f"%c{i}"
        lines.append(f"%s{i + 1} = arith.addi %s{i}, {value} : index")
    lines += [
        f"%sum = arith.index_cast %s{len(outputs)} : index to i32",
        "return %sum : i32",
    ]
    main = "func.func @main() -> i32 {\n" + "\n".join(lines) + "\n}\n"
    body = program.strip()
    return body[:-1] + main + "}\n" if body.startswith("module") else body + "\n" + main


def shell_loop_rate(bench, opt):
    """Cases a CPU second, leaving out the making of the programs."""
    source = bench.programs("--profile", "scalar", "--ops", 60, "--count", 12)
    files = []
    for index, program in enumerate(source.read_text().split("// -----")):
        files.append(source.with_name(f"{index}.mlir"))
        files[-1].write_text(with_main(program))
    loop = measure("bash", "-c", SHELL_LOOP, "loop", opt, *files)
    ran = sum(bool(file.with_suffix(".mlir.out").read_text()) for file in files)
    if ran < len(files) / 2:
        raise RuntimeError(f"the shell loop ran only {ran} of its programs")
    return len(files) / loop.cpu


def bench_shell(bench):
    """Cases a CPU second, beside a shell loop over mlir-opt and mlir-runner."""
    loop = shell_loop_rate(bench, "mlir-opt-22")
    for name, options in [
        ("in process", ()),
        ("--opt mlir-opt-22", ("--opt", "mlir-opt-22")),
        ("--opt mlir-opt-19", ("--opt", "mlir-opt-19")),
    ]:
        run = bench.fuzz(*SCALAR, *options, seconds=10)
        row(name, 1e6 / microseconds_a_case(run), "shell loop", loop, "cases/s")


def bench_plugin(bench):
    """A pipeline that ends in a plugin's idle pass, beside one that does not."""
    plugin = ("--load-pass-plugin", bench.build / "lib" / "Unruly.so")
    ours, linked = (
        microseconds_a_case(bench.fuzz(*options, "--profile", "scalar", runs=10_000))
        for options in [(*plugin, "-p", "cse,unruly"), ("-p", "cse")]
    )
    row("cse and the plugin's pass", ours, "cse alone", linked, "us")


def bench_jobs(bench):
    """Cases a second on the clock, which needs two idle cores."""
    one, two = (bench.fuzz("-p", "cse", seconds=10, jobs=jobs) for jobs in (1, 2))
    rates = [run.counts()["cases"] / run.counts()["seconds"] for run in (one, two)]
    row("two jobs", rates[1], "one job", rates[0], "cases/s")
    row("the largest process", two.peak_mib, "its cap", 500, "MiB")


def bench_steady(bench):
    """200,000 cases through cse, beside the first tenth of them."""
    short, long = (bench.fuzz("-p", "cse", runs=runs) for runs in (20_000, 200_000))
    costs = map(microseconds_a_case, (long, short))
    row("time a case", next(costs), "in the short run", next(costs), "us")
    row("the largest process", long.peak_mib, "in the short run", short.peak_mib, "MiB")
    print(f"  {long.output.splitlines()[-1]}")


def bench_feedback(bench):
    """canonicalize on 25,000 cases from an empty corpus: the mean of five seeds."""
    on, off = (
        [
            bench.fuzz("-p", "canonicalize", *flags, runs=25_000, seed=seed).counts()
            for seed in range(1, 6)
        ]
        for flags in [(), ("--no-feedback",)]
    )
    for key in ("findings", "workerSeconds"):
        ours, blind = ([counts[key] for counts in runs] for runs in (on, off))
        row(
            "with feedback",
            statistics.mean(ours),
            "without",
            statistics.mean(blind),
            key,
        )
        print(f"  by seed: {ours} against {blind}")
