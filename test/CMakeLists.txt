find_package(GTest REQUIRED)
find_program(LOCKSTEP_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

add_custom_target(test-programs)

# lockstep_unit_tests(NAME [MLIR] LINK library...)
#
# The GoogleTest program `NAME-tests`, of every .cpp file in the current folder.
function(lockstep_unit_tests name)
  cmake_parse_arguments(ARG "MLIR" "" "LINK" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}-tests ${sources})
  target_link_libraries(${name}-tests PRIVATE ${ARG_LINK} GTest::gtest_main)
  # Position-independent like a library, to share its precompiled headers.
  set_target_properties(${name}-tests PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name}-tests PRIVATE -fPIC)
  if(ARG_MLIR)
    target_precompile_headers(${name}-tests REUSE_FROM MLIRHeaders)
  else()
    target_precompile_headers(${name}-tests REUSE_FROM LLVMHeaders)
  endif()
  add_test(NAME ${name} COMMAND ${name}-tests --gtest_brief=1)
  add_dependencies(test-programs ${name}-tests)
endfunction()

lockstep_add_folders(unit)
lockstep_add_folders(support)
lockstep_add_folders(bench)

configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LOCKSTEP_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}/lit)
