# The JIT is a small static archive over the shared libraries, so it costs
# nothing at start-up. Its runtime library is loaded only when code is run.
lockstep_library(LockstepNative MLIR LINK LockstepCore MLIRExecutionEngine)
set_property(SOURCE Native.cpp PROPERTY COMPILE_DEFINITIONS
  LOCKSTEP_RUNTIME_FOLDER="${LLVM_LIBRARY_DIR}")
