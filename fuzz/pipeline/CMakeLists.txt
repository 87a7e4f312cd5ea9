lockstep_library(LockstepPipeline MLIR LINK LockstepCore ${CMAKE_DL_LIBS})
