# The dialects and passes. They need only MLIR.
lockstep_library(LockstepTensorFlow MLIR)

# lockstep_tablegen(SOURCE OUTPUT flag...)
function(lockstep_tablegen source output)
  file(GLOB definitions CONFIGURE_DEPENDS */*.td)
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${output}
    COMMAND mlir-tblgen ${ARGN} ${includes} -I${PROJECT_SOURCE_DIR}
      ${CMAKE_CURRENT_SOURCE_DIR}/${source} --write-if-changed -o ${output}
    DEPENDS ${definitions})
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()

# Generates STEM.h.inc and STEM.cpp.inc.
macro(lockstep_tablegen_pair source stem kind)
  lockstep_tablegen(${source} ${stem}.h.inc -gen-${kind}-decls ${ARGN})
  lockstep_tablegen(${source} ${stem}.cpp.inc -gen-${kind}-defs ${ARGN})
endmacro()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ir ${CMAKE_CURRENT_BINARY_DIR}/transforms)
lockstep_tablegen_pair(ir/TFType.td ir/TFTypeDialect dialect)
lockstep_tablegen_pair(ir/TFType.td ir/TFTypeTypes typedef -typedefs-dialect=tf_type)
lockstep_tablegen_pair(ir/TFType.td ir/TFTypeAttrs attrdef -attrdefs-dialect=tf_type)
lockstep_tablegen_pair(ir/TFG.td ir/TFGDialect dialect -dialect=tfg)
lockstep_tablegen_pair(ir/TFG.td ir/TFGAttrs attrdef -attrdefs-dialect=tfg)
lockstep_tablegen_pair(ir/TFG.td ir/TFGInterfaces op-interface)
lockstep_tablegen_pair(ir/TFG.td ir/TFGOps op)
lockstep_tablegen_pair(ir/TF.td ir/TFDialect dialect -dialect=tf)
lockstep_tablegen_pair(ir/TF.td ir/TFOps op)
lockstep_tablegen(transforms/Passes.td transforms/Passes.h.inc -gen-pass-decls -name TensorFlow)
add_custom_target(LockstepTensorFlowGenerated DEPENDS ${generated})
add_dependencies(LockstepTensorFlow LockstepTensorFlowGenerated)

# Edge coverage for libFuzzer. The counters cost little, so there is one build.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  file(GLOB instrumented transforms/*.cpp ir/LoopUtils.cpp ir/Tokens.cpp)
  set_source_files_properties(${instrumented} PROPERTIES
    COMPILE_OPTIONS -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

# Rewrites docs/passes.md. A test fails while that page is out of date.
lockstep_tablegen(transforms/Passes.td PassDocs.md -gen-pass-doc)
add_custom_target(passes-doc
  COMMAND ${CMAKE_COMMAND} -E cat ${CMAKE_CURRENT_SOURCE_DIR}/transforms/Passes.md
    PassDocs.md > ${PROJECT_SOURCE_DIR}/docs/passes.md
  DEPENDS PassDocs.md)
