# How Lockstep's own libraries are declared.

# Parsing LLVM's and MLIR's headers is most of a file's compile time, so each
# set is precompiled once and shared.
function(lockstep_precompile name)
  set(source ${PROJECT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT ${source})
  target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${name}.h)
endfunction()
lockstep_precompile(LLVMHeaders)
lockstep_precompile(MLIRHeaders)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Lets ccache keep precompiled headers.
  set_property(TARGET LLVMHeaders MLIRHeaders APPEND PROPERTY COMPILE_OPTIONS
    "SHELL:-Xclang -fno-pch-timestamp")
endif()

# lockstep_library(NAME [MLIR] [LINK library...])
#
# A static library of every .cpp file in and below the current folder. Without
# MLIR it may use LLVM's support library only.
function(lockstep_library name)
  cmake_parse_arguments(ARG "MLIR" "" "LINK" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARG_LINK} LLVM)
  if(ARG_MLIR)
    target_link_libraries(${name} PUBLIC MLIR)
    target_precompile_headers(${name} REUSE_FROM MLIRHeaders)
  else()
    target_precompile_headers(${name} REUSE_FROM LLVMHeaders)
  endif()
  set_property(GLOBAL APPEND PROPERTY LOCKSTEP_LIBRARIES ${name})
endfunction()

# Adds `folder` if it has a CMakeLists.txt, or else each subfolder that has one.
function(lockstep_add_folders folder)
  file(GLOB lists CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
  if(NOT lists)
    file(GLOB lists CONFIGURE_DEPENDS ${folder}/*/CMakeLists.txt)
  endif()
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH path)
    add_subdirectory(${path})
  endforeach()
endfunction()
