execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -print-resource-dir
  OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)
find_library(LOCKSTEP_LIBFUZZER REQUIRED
  NAMES clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} clang_rt.fuzzer_no_main
  HINTS ${resources}/lib ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/lib
  PATH_SUFFIXES linux ${LLVM_HOST_TRIPLE})

lockstep_library(LockstepCampaign MLIR
  LINK LockstepCase LockstepReport LockstepTriage ${LOCKSTEP_LIBFUZZER})
