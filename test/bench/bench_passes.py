"""How the time of each of the four passes grows with the size of its input."""

import json

from measure import measure, row

T = "tensor<i32>"
C = "!tf_type.control"


def graph_loop(name, init):
    return f"""%{name}, %{name}t = ForRegion({init}) from %x to %x by %x {{
    ^bb0(%i: {T}, %a: {T}, %it: {C}, %at: {C}):
      %t = Use(%a) [%at] : {T}
      yield(%a) [%t] : {T}
    }} : ({T}, {T}, {T}, {T}) -> ({T})"""


def chain_of_loops(ops):
    """Each loop starts from the last; written backwards, and all are returned."""
    count = ops // 3
    loops = [graph_loop(f"r{n}", f"%r{n - 1}" if n else "%x") for n in range(count)]
    values = ", ".join(f"%r{n}" for n in range(count))
    types = ", ".join([T] * count)
    body = "\n".join(reversed(loops))
    return (
        f"tfg.func @f(%x: {T}) -> ({types}) {{\n{body}\nreturn({values}) : {types}\n}}"
    )


def one_wide_loop(ops):
    """As many slots as ops."""
    types = ", ".join([T] * ops)
    arguments = ", ".join(
        [f"%a{n}: {T}" for n in range(ops + 1)]
        + [f"%t{n}: {C}" for n in range(ops + 1)]
    )
    uses = "\n".join(f"%u{n} = Use(%a{n}) [%t{n}] : {T}" for n in range(ops))
    yielded = ", ".join(f"%a{n + 1}" for n in range(ops))
    return f"""tfg.func @f(%x: {T}) {{
    %r:{ops}, %t = ForRegion({", ".join(["%x"] * ops)}) from %x to %x by %x {{
    ^bb0({arguments}):\n{uses}\nyield({yielded}) : {types}
    }} : ({T}, {T}, {T}, {types}) -> ({types})\nreturn [%t]\n}}"""


def function(arguments, statements, result):
    body = "\n".join(statements)
    return f"func.func @f({arguments}) -> {result.split(': ')[1]} {{\n{body}\nreturn {result}\n}}"


def loops_and_branches(ops):
    count = ops // 7
    statements = (
        f"""%w{n} = "tf.WhileRegion"(%v{n}) ({{
        ^bb0(%a: tensor<*xi32>): "tf.Yield"(%p) : (tensor<i1>) -> ()
        }}, {{
        ^bb0(%b: {T}):
          %k = "tf.Const"() {{value = dense<{n}> : {T}}} : () -> {T}
          "tf.Yield"(%k) : ({T}) -> ()
        }}) {{is_stateless = true}} : ({T}) -> {T}
        %v{n + 1} = "tf.IfRegion"(%p) ({{ "tf.Yield"(%w{n}) : ({T}) -> () }},
          {{ "tf.Yield"(%v0) : ({T}) -> () }}) {{is_stateless = true}} : (tensor<i1>) -> {T}"""
        for n in range(count)
    )
    return function(f"%p: tensor<i1>, %v0: {T}", statements, f"%v{count} : {T}")


def interleaved_dialects(ops):
    """Most ops are ready from the start."""
    statements = (
        f"""%a{n} = arith.addi %x, %x : i32
        %b{n} = math.absi %a{n} : i32
        %c{n} = index.constant {n}
        memref.store %b{n}, %m[] : memref<i32>"""
        for n in range(ops // 4)
    )
    return function("%x: i32, %m: memref<i32>", statements, "%x : i32")


def generics(ops):
    count = ops // 4
    statements = (
        f"""%k{n} = tensor.from_elements %x : {T}
        %v{n + 1} = linalg.generic {{iterator_types = [], indexing_maps = [#m, #m, #m]}}
            ins(%k{n}, %v{n} : {T}, {T}) outs(%v0 : {T}) {{
        ^bb0(%a: i32, %b: i32, %c: i32):
          %s = arith.addi %a, %b : i32
          linalg.yield %s : i32
        }} -> {T}"""
        for n in range(count)
    )
    text = function(f"%x: i32, %v0: {T}", statements, f"%v{count} : {T}")
    return "#m = affine_map<() -> ()>\n" + text


CASES = [
    ("tfg-eliminate-passthrough-iter-args", "EliminatePassthrough", chain_of_loops),
    ("tfg-eliminate-passthrough-iter-args", "EliminatePassthrough", one_wide_loop),
    ("convert-tf-control-flow-to-scf", "ConvertControlFlow", loops_and_branches),
    ("tf-order-by-dialect", "OrderByDialect", interleaved_dialects),
    ("tf-jitrt-detensorize-linalg", "DetensorizeLinalg", generics),
]


def milliseconds_in_pass(bench, flag, name, text):
    """The least of three runs, as MLIR's own timer reports it."""
    path = bench.folder() / "input.mlir"
    path.write_text(text)
    command = [
        *("sh", "-c", '"$@" 2>&1', "-", bench.tool("lockstep-opt"), path, f"--{flag}"),
        *("--verify-each=false", "--mlir-disable-threading", "--emit-bytecode"),
        *("--mlir-timing", "--mlir-timing-display=list", "--mlir-output-format=json"),
        *("-o", path.with_suffix(".out")),
    ]
    return 1000 * min(
        timer["wall"]["duration"]
        for _ in range(3)
        for timer in json.loads(measure(*command).output)
        if timer["name"].startswith(name)
    )


def bench_passes(bench):
    """Each pass at 100,000 ops and at 10,000: linear is 10x, quadratic 100x"""
    for flag, name, make in CASES:
        large, small = (
            milliseconds_in_pass(bench, flag, name, make(ops))
            for ops in (100_000, 10_000)
        )
        row(f"{name}, {make.__name__.replace('_', ' ')}", large, "at 10,000 ops", small)
