"""The interpreter's speed on the PolyBench kernels."""

import json
import re
import statistics

from measure import measure

FEW_STEPS, MANY_STEPS = 2_000_000, 42_000_000


def call_without_end(text):
    """The kernel, with a `main` that keeps calling it on buffers of ones."""
    name, arguments = re.search(r"func\.func @(\w+)\((.*?)\)", text).groups()
    types = re.findall(r": ([^,]+)", arguments)
    lines = [f"%c{n} = arith.constant {n} : index" for n in (1, 128, 2**40)]
    for n, kind in enumerate(types):
        element = re.search(r"[if]\d+", kind)[0]
        number = "1.0" if element[0] == "f" else "8"
        if kind == element:
            lines.append(f"%a{n} = arith.constant {number} : {kind}")
            continue
        sizes = ", ".join(["%c128"] * kind.count("?"))
        lines += [
            f"%e{n} = arith.constant {number} : {element}",
            f"%a{n} = memref.alloc({sizes}) : {kind}",
            f"linalg.fill ins(%e{n} : {element}) outs(%a{n} : {kind})",
        ]
    operands = ", ".join(f"%a{n}" for n in range(len(types)))
    lines += [
        f"scf.for %i = %c1 to %c{2**40} step %c1 {{",
        f"func.call @{name}({operands}) : ({', '.join(types)}) -> ()",
        "}",
    ]
    main = "\n".join(["func.func @main() {", *lines, "return", "}"])
    return text[: text.rindex("}")] + main + "}"


def bench_interpreter(bench):
    """Millions of core ops a CPU second, on each PolyBench kernel."""
    if not bench.shared:
        print("  skipped: it needs --shared")
        return
    rates = {}
    for kernel in sorted((bench.shared / "real-ir" / "polybench").glob("*.mlir")):
        file = bench.folder() / kernel.name
        file.write_text(call_without_end(kernel.read_text()))
        command = (bench.tool(), "run", file, "--entry", "main", "--json", "--steps")
        few, many = (measure(*command, n, ok=(3,)) for n in (FEW_STEPS, MANY_STEPS))
        if json.loads(many.output)["status"] != "timeout":
            raise RuntimeError(f"{kernel.name} stopped early: {many.output}")
        rates[kernel.stem] = (MANY_STEPS - FEW_STEPS) / (many.cpu - few.cpu) / 1e6
    slowest = min(rates, key=rates.get)
    print(
        f"  {len(rates)} kernels: median {statistics.median(rates.values()):.0f}, "
        f"least {rates[slowest]:.0f} ({slowest})"
    )
