"""Benchmarks of `reduce`."""

import json
import random
import shlex
import shutil

from measure import compare, measure, row

PEER = "mlir-reduce-22"


def count_ops(path):
    printed = measure("mlir-opt-22", "--mlir-print-op-generic", path).output
    return printed.count('"(') - printed.count('"func.func"(') - 1


def bury(ops):
    """About that many ops, in loops and branches, around one that is expanded wrongly."""
    draw = random.Random(ops)
    lines = ["func.func @f(%v0: i32, %k: i32, %x: f32, %y: f32) -> i32 {"]
    lines += [f"%c{n} = arith.constant {n} : index" for n in (0, 1, 3)]
    steps = ops // 10
    for n in range(steps):
        first, second = draw.choice(["addi", "subi"]), draw.choice(["xori", "muli"])
        lines.append(f"""
          %p{n} = arith.cmpi slt, %v{n}, %k : i32
          %l{n} = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %v{n}) -> i32 {{
            %t = scf.if %p{n} -> i32 {{
              %u = arith.{first} %s, %k : i32
              scf.yield %u : i32
            }} else {{
              scf.yield %s : i32
            }}
            scf.yield %t : i32
          }}
          %w{n} = arith.{second} %k, %k : i32""")
        mixed = f"%w{n}"
        if n == steps // 2:
            lines.append("%max = arith.maximumf %x, %y : f32")
            lines.append("%bits = arith.bitcast %max : f32 to i32")
            mixed = "%bits"
        lines.append(f"%m{n} = arith.addi %l{n}, %w{n} : i32")
        lines.append(f"%v{n + 1} = arith.xori %m{n}, {mixed} : i32")
    return "\n".join([*lines, f"return %v{steps} : i32", "}"])


def bench_reduce_scaling(bench):
    """reduce on ever larger programs; the ratio to check stays level if it is linear."""
    for ops in (250, 1000, 4000):
        source = bench.folder() / "input.mlir"
        source.write_text(bury(ops))
        output = source.with_name("reduced.mlir")
        given = (source, "-p", "arith-expand")
        ours = measure(bench.tool(), "reduce", *given, "-o", output, repeat=3)
        floor = measure(bench.tool(), "check", *given, ok=(1,), repeat=3)
        what = f"reduce, {count_ops(source)} ops to {count_ops(output)}"
        compare(what, ours, "check", floor)


def bench_reduce_peer(bench):
    """reduce beside mlir-reduce, on the shared folder's large failing programs."""
    if not bench.shared or not shutil.which(PEER):
        print(f"  skipped: it needs --shared and {PEER}")
        return
    for case in sorted((bench.shared / "bloated").glob("*/case.json")):
        pipeline = json.loads(case.read_text())["pipeline"]
        source, folder = case.with_name("input.mlir"), bench.folder()
        small, peers = folder / "ours.mlir", folder / "theirs.mlir"
        ours = measure(bench.tool(), "reduce", source, "-p", pipeline, "-o", small)

        # For mlir-reduce, a program is of interest if its script exits with 1.
        script = folder / "fails.sh"
        check = shlex.join([str(bench.tool()), "check", "-j1", "-p", pipeline])
        script.write_text(f'#!/bin/sh\n{check} "$1" >/dev/null 2>&1\ntest $? -ne 1\n')
        script.chmod(0o755)
        tree = f"--reduction-tree=traversal-mode=0 test={script}"
        theirs = measure(PEER, source, tree, "-o", peers)

        name = f"{case.parent.name}, {count_ops(source)} ops"
        compare(f"{name}: time", ours, PEER, theirs)
        row(f"{name}: left", count_ops(small), PEER, count_ops(peers), "ops")
