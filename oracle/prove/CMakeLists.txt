lockstep_library(LockstepProve LINK LockstepInterpret ${Z3_LIBRARY})
target_include_directories(LockstepProve SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
