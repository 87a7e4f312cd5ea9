# ruff: noqa: F821
import os
import shutil

import lit.formats

config.name = "Lockstep"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test", "lit")
config.test_exec_root = os.path.join(config.build_dir, "test", "lit")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.substitutions += [
    ("%{source}", config.source_dir),
    ("%{build}", config.build_dir),
    ("%{mlir_dir}", config.mlir_dir),
    ("%{cxx}", config.cxx),
    ("%{cc}", config.cc),
    # `%exits N COMMAND` passes only if COMMAND exits with N.
    ("%exits", """sh -c '"$@"; test $? -eq $0'"""),
]

# Tests that need one of these say so with REQUIRES.
for program in ["mlir-opt-16", "mlir-opt-19", "cvc5", "chromium"]:
    if shutil.which(program):
        config.available_features.add(program)
