# The target `passes-coverage` prints how much of each pass a campaign reaches.
# Instrumented copies of the passes' objects link ahead of the real ones.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

file(GLOB covered ${PROJECT_SOURCE_DIR}/passes/tensorflow/transforms/*.cpp)
add_executable(lockstep-covered ${covered} ${PROJECT_SOURCE_DIR}/tools/lockstep/Main.cpp)
target_link_libraries(lockstep-covered PRIVATE LockstepTensorFlowHarness LockstepDriver)
# The counters are mapped to a file, since workers are forked and never exit().
target_compile_options(lockstep-covered PRIVATE
  -fprofile-instr-generate -fprofile-continuous -fcoverage-mapping)
target_link_options(lockstep-covered PRIVATE -fprofile-instr-generate)

set(pipelines tfg-eliminate-passthrough-iter-args convert-tf-control-flow-to-scf
  tf-order-by-dialect tf-jitrt-detensorize-linalg)
list(TRANSFORM pipelines PREPEND "-p;")
add_custom_target(passes-coverage
  COMMAND ${CMAKE_COMMAND} -E rm -rf out passes.profraw
  COMMAND ${CMAKE_COMMAND} -E env LLVM_PROFILE_FILE=passes%c.profraw
    $<TARGET_FILE:lockstep-covered> fuzz ${pipelines} --runs 20000 --seed 1 --jobs 1 --out out
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-profdata merge passes.profraw -o passes.profdata
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-cov report $<TARGET_FILE:lockstep-covered>
    -instr-profile=passes.profdata -show-region-summary=false ${covered}
  VERBATIM)
