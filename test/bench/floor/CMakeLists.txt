add_executable(case-floor Main.cpp)
target_link_libraries(case-floor PRIVATE LockstepToolkit LockstepPipeline)
add_dependencies(test-programs case-floor)
