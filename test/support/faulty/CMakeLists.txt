# `lockstep`, with the fault that LOCKSTEP_FAULT names planted in the passes.
# Edited sources are made in the build folder, and link ahead of the real ones.

set(real ${PROJECT_SOURCE_DIR}/passes/tensorflow)

function(plant file old new)
  if(NOT file IN_LIST edited)
    file(READ ${real}/${file} text_${file})
    set(edited ${edited} ${file} PARENT_SCOPE)
  endif()
  string(FIND "${text_${file}}" "${old}" first)
  string(FIND "${text_${file}}" "${old}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(SEND_ERROR "Update Faults.cmake: ${file} must hold `${old}` once.")
  endif()
  string(REPLACE "${old}" "${new}" text "${text_${file}}")
  set(text_${file} "${text}" PARENT_SCOPE)
endfunction()
include(Faults.cmake)

add_executable(lockstep-faulty ${PROJECT_SOURCE_DIR}/tools/lockstep/Main.cpp)
foreach(file IN LISTS edited)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${real}/${file})
  set(text "#include \"test/support/faulty/Planted.h\"\n${text_${file}}")
  file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
  target_sources(lockstep-faulty PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${file})
endforeach()
target_link_libraries(lockstep-faulty PRIVATE LockstepTensorFlowHarness LockstepDriver)
# Position-independent like a library, to share its precompiled headers.
set_target_properties(lockstep-faulty PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(lockstep-faulty PRIVATE -fPIC)
target_precompile_headers(lockstep-faulty REUSE_FROM MLIRHeaders)
add_dependencies(test-programs lockstep-faulty)
