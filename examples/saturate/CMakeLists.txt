# An out-of-tree dialect with a faulty pass, and the three ways to check it.
cmake_minimum_required(VERSION 3.25)
project(Saturate LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()

add_mlir_dialect(Sat sat)
add_library(Sat STATIC Sat.cpp)
add_dependencies(Sat MLIRSatIncGen)
target_link_libraries(Sat PUBLIC MLIR LLVM)

# 1. For `lockstep --opt`.
add_executable(sat-opt Opt.cpp)
target_link_libraries(sat-opt PRIVATE Sat)

# 2. For `lockstep --load-dialect-plugin --load-pass-plugin`.
add_library(SatPlugin MODULE Plugin.cpp)
target_link_libraries(SatPlugin PRIVATE Sat)

# 3. Tools of its own. Only these know of Lockstep.
find_package(Lockstep)
if(Lockstep_FOUND)
  lockstep_add_tool(sat-lockstep FUZZER sat-fuzzer
    PASSES Sat SOURCES Harness.cpp EXTEND sat::extend SANITIZE address undefined)
endif()
