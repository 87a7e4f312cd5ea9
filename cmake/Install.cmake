# `cmake --install`, the package for find_package(Lockstep), and the .deb.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

file(GLOB tools RELATIVE ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/tools/*)
# Distributions keep libMLIR off the loader's path.
set_target_properties(${tools} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${tools})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lockstep)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/lockstep RENAME copyright)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/lockstep)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Lockstep)
get_property(libraries GLOBAL PROPERTY LOCKSTEP_LIBRARIES)
install(DIRECTORY oracle fuzz DESTINATION ${headers}
  FILES_MATCHING PATTERN *.h PATTERN *.def)
install(TARGETS ${libraries} EXPORT LockstepTargets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/lockstep
  INCLUDES DESTINATION ${headers})
install(EXPORT LockstepTargets DESTINATION ${package})
configure_file(cmake/package/LockstepConfig.cmake.in package/LockstepConfig.cmake @ONLY)
write_basic_package_version_file(package/LockstepConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/package/AddTool.cmake cmake/package/Main.cpp.in
  ${PROJECT_BINARY_DIR}/package/LockstepConfig.cmake
  ${PROJECT_BINARY_DIR}/package/LockstepConfigVersion.cmake
  DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_CONTACT "The Lockstep project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Fuzzer, checker and prover for MLIR passes")
set(CPACK_PACKAGE_DESCRIPTION
  "Generates programs, runs MLIR passes over them, and tests or proves that\nthey still compute the same.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses the library that it finds through a link in LLVM's folder.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR} (>= 1:${LLVM_PACKAGE_VERSION})")
# Only find_package(Lockstep) needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "clang-22, libclang-rt-22-dev, libmlir-22-dev, libz3-dev, llvm-22-dev, mlir-22-tools")
include(CPack)
