"""Runs TensorFlow's own tests of the four passes and the two dialects.

Usage: check_tensorflow.py BUILD_DIR SHARED_DIR

The tests are adapted in memory, in just the ways that their SOURCES.md lists.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD, SHARED = (Path(argument) for argument in sys.argv[1:3])
TESTS = SHARED / "tensorflow" / "upstream-tests"
FAULTS = SHARED / "tensorflow" / "faults"
CACHE = (BUILD / "CMakeCache.txt").read_text()
TOOLS = (
    Path(re.search(r"^LLVM_DIR:\w+=(.*)", CACHE, re.MULTILINE)[1]).parents[2] / "bin"
)
SEPARATOR = "// -----\n"


def run(command, text):
    return subprocess.run(
        command, input=text, capture_output=True, text=True, check=False, timeout=120
    )


def opt(text, *flags):
    command = [BUILD / "bin" / "lockstep-opt", "--allow-unregistered-dialect", *flags]
    return run(command, text)


def output_of(result):
    if result.returncode != 0:
        raise ValueError(result.stderr)
    return result.stdout


def file_check(test, output):
    with tempfile.NamedTemporaryFile("w") as checks:
        checks.write(test)
        checks.flush()
        output_of(run([TOOLS / "FileCheck", checks.name], output))


def mhlo_in_generic_form(text):
    """Rewrites the custom syntax of the few mhlo ops that the test uses."""

    def while_loop(match):
        pairs = [pair.split(" = ") for pair in match[1].split(", ")]
        types = match[2]
        header = ", ".join(
            f"{name}: {kind}" for (name, _), kind in zip(pairs, types.split(", "))
        )
        inputs = ", ".join(value for _, value in pairs)
        regions = ", ".join(f"{{\n^bb0({header}):{match[n]}}}" for n in (3, 4))
        return f'"mhlo.while"({inputs}) ({regions}) : ({types}) -> ({types})'

    rules = [
        (r"mhlo\.while\((.*)\) : (.*)\s+cond \{([^}]*)\} do \{([^}]*)\}", while_loop),
        (
            r"= mhlo\.constant (\S+) : (.*)",
            r'= "mhlo.constant"() {value = \1 : \2} : () -> \2',
        ),
        (r"= mhlo\.convolution(\(.*?\)).*\} : ", r'= "mhlo.convolution"\1 : '),
        (r"= mhlo\.compare +\w+, (.*) : ", r'= "mhlo.compare"(\1) : '),
        (r"= (mhlo\.\w+) (%.*) : (.*)", r'= "\1"(\2) : (\3, \3) -> \3'),
        (r"mhlo\.return (.*) : (.*)", r'"mhlo.return"(\1) : (\2) -> ()'),
    ]
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def without_generic_function(text):
    start = text.index("// CHECK:  tfg.func generic @gfoo")
    end = text.index("// CHECK-LABEL: tfg.func @many_args")
    return (text[:start] + text[end:]).replace("!tf_type.tensor", "tensor<i32>")


def within_our_subset(text):
    lines = text.splitlines(keepends=True)
    const = next(chunk for chunk in text.split(SEPARATOR) if "@testConst(" in chunk)
    return SEPARATOR.join(["".join(lines[1183:1441]), "".join(lines[2101:2432]), const])


ADAPTATIONS = {
    "passes/order_by_dialect.mlir": mhlo_in_generic_form,
    "passes/detensorize_linalg.mlir": lambda text: text.replace(
        "linalg.init_tensor [100]", "tensor.empty()"
    ),
    "tfg/ops.mlir": without_generic_function,
    "tf/tf-ops.mlir": within_our_subset,
}

PASSES = {
    "eliminate_passthrough_iter_args": "--tfg-eliminate-passthrough-iter-args",
    "convert-tf-control-flow-to-scf": "--convert-tf-control-flow-to-scf",
    "order_by_dialect": "--tf-order-by-dialect",
    "detensorize_linalg": "--tf-jitrt-detensorize-linalg",
}


def check_idempotent(text, flag):
    """Returns what the pass makes of the text."""
    once = output_of(opt(text, flag, "--split-input-file"))
    if output_of(opt(once, flag, "--split-input-file")).split() != once.split():
        raise ValueError("the pass is not idempotent")
    return once


def check_dialect(name, text):
    """Each chunk is rejected if it expects an error, and else round-trips."""
    chunks = [chunk for chunk in text.split(SEPARATOR) if chunk.strip()]
    for chunk in chunks:
        if "expected-error" in chunk and opt(chunk).returncode != 1:
            raise ValueError(f"not rejected:\n{chunk}")
    valid = SEPARATOR.join(chunk for chunk in chunks if "expected-error" not in chunk)
    printed = output_of(opt(valid, "--split-input-file", "--verify-roundtrip"))
    if name.startswith("tf/"):
        flag = PASSES["convert-tf-control-flow-to-scf"]
        if re.search(
            r"tf\.\w+Region", output_of(opt(valid, flag, "--split-input-file"))
        ):
            raise ValueError("control flow was not lowered")
    elif "| tfg-opt-no-passes | FileCheck" in text:
        file_check(text, output_of(opt(printed)))


def check_fault(path):
    """The pass, which the first line names, keeps the input's meaning."""
    text = path.read_text()
    flag = text.split()[1]
    check_idempotent(text, flag)
    lockstep = [BUILD / "bin" / "lockstep", "check", path, "-p", flag.lstrip("-")]
    if (result := run(lockstep, "")).returncode != 0:
        raise ValueError(result.stdout + result.stderr)


def main():
    paths = sorted(TESTS.glob("*/*.mlir")) + sorted(FAULTS.glob("*.mlir"))
    failures = 0
    for path in paths:
        name = f"{path.parent.name}/{path.name}"
        text = ADAPTATIONS.get(name, str)(path.read_text())
        try:
            if path.parent.name == "passes":
                file_check(text, check_idempotent(text, PASSES[path.stem]))
            elif path.parent == FAULTS:
                check_fault(path)
            else:
                check_dialect(name, text)
        except ValueError as error:
            failures += 1
            print(f"FAIL {name}: {error}")
    print(
        f"tensorflow: {len(paths) - failures} of {len(paths)} upstream tests and fault inputs pass"
    )
    return 1 if failures or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
