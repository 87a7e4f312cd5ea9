# lockstep_add_tool([NAME] [FUZZER name] EXTEND function SOURCES file...
#                   [PASSES library...] [SANITIZE sanitizer...])
#
# Makes NAME, a whole `lockstep` tool, and FUZZER, a standard libFuzzer program.
# SOURCES define `void function(lockstep::Toolkit &)`, which adds dialects,
# passes, semantics and generators. Each of PASSES is compiled a second time,
# with edge coverage and the sanitizers; the library itself stays as it is.
function(lockstep_add_tool)
  cmake_parse_arguments(ARG "" "FUZZER;EXTEND" "SOURCES;PASSES;SANITIZE" ${ARGN})
  set(name ${ARG_UNPARSED_ARGUMENTS})
  set(tools ${name} ${ARG_FUZZER})
  if(NOT tools OR name MATCHES ";" OR NOT ARG_EXTEND OR NOT ARG_SOURCES)
    message(FATAL_ERROR "lockstep_add_tool needs one name or FUZZER, EXTEND and SOURCES")
  endif()
  list(GET tools 0 stem)

  set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(WARNING "Edge coverage needs Clang: ${stem} is guided by the IR alone")
    set(coverage)
  endif()
  set(sanitize)
  if(ARG_SANITIZE)
    list(JOIN ARG_SANITIZE , names)
    set(sanitize -fsanitize=${names} -fno-sanitize=vptr -fno-sanitize-recover=all)
  endif()

  add_library(${stem}-harness OBJECT ${ARG_SOURCES})
  target_link_libraries(${stem}-harness PUBLIC LockstepToolkit ${ARG_PASSES})
  set(objects ${stem}-harness)
  foreach(library IN LISTS ARG_PASSES)
    _lockstep_copy_library(${stem}-${library} ${library})
    target_compile_options(${stem}-${library} PRIVATE ${coverage} ${sanitize})
    list(APPEND objects ${stem}-${library})
  endforeach()

  if(name)
    _lockstep_add_main(${name} ${ARG_EXTEND} fuzz/driver/Driver.h lockstepMain)
  endif()
  if(ARG_FUZZER)
    _lockstep_add_main(${ARG_FUZZER} ${ARG_EXTEND} fuzz/campaign/Standalone.h fuzzerMain)
  endif()
  foreach(tool IN LISTS tools)
    # The linker takes nothing from an archive that it already has: so neither
    # the plain passes, nor a second MLIR through the static parts that they name.
    target_link_libraries(${tool} PRIVATE ${objects} LockstepDriver)
    target_link_options(${tool} PRIVATE ${sanitize} LINKER:--no-as-needed
      $<TARGET_FILE:MLIR> $<TARGET_FILE:LLVM>)
  endforeach()
endfunction()

# An object library with the sources and flags of `library`.
function(_lockstep_copy_library copy library)
  # add_mlir_library keeps them in a target of their own.
  set(original ${library})
  if(TARGET obj.${library})
    set(original obj.${library})
  endif()
  get_target_property(imported ${original} IMPORTED)
  if(imported)
    message(FATAL_ERROR "lockstep_add_tool: ${library} has no sources to instrument")
  endif()

  get_target_property(folder ${original} SOURCE_DIR)
  get_target_property(sources ${original} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.(c|cc|cpp|cxx)$")
  add_library(${copy} OBJECT)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    target_sources(${copy} PRIVATE ${source})
  endforeach()
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${copy} PROPERTY ${property} $<TARGET_PROPERTY:${original},${property}>)
  endforeach()
  get_target_property(standard ${original} CXX_STANDARD)
  if(standard)
    set_property(TARGET ${copy} PROPERTY CXX_STANDARD ${standard})
  endif()
  # For the headers that TableGen writes.
  add_dependencies(${copy} ${original})
endfunction()

function(_lockstep_add_main tool extend header main)
  set(declaration "void ${extend}(lockstep::Toolkit &);")
  if(extend MATCHES "^(.+)::([^:]+)$")
    set(declaration "namespace ${CMAKE_MATCH_1} { void ${CMAKE_MATCH_2}(lockstep::Toolkit &); }")
  endif()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Main.cpp.in ${tool}-main.cpp @ONLY)
  add_executable(${tool} ${CMAKE_CURRENT_BINARY_DIR}/${tool}-main.cpp)
endfunction()
