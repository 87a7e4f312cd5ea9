add_executable(lockstep-fuzzer Main.cpp)
target_link_libraries(lockstep-fuzzer PRIVATE LockstepCampaign)
