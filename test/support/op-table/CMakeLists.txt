add_executable(op-table OpTable.cpp)
target_link_libraries(op-table PRIVATE LockstepSemantics)
add_dependencies(test-programs op-table)
