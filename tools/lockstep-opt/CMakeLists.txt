add_executable(lockstep-opt Main.cpp)
target_link_libraries(lockstep-opt PRIVATE LockstepCheck LockstepTensorFlowHarness)
