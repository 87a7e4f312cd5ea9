add_executable(lockstep Main.cpp)
target_link_libraries(lockstep PRIVATE LockstepDriver)
