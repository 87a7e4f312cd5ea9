lockstep_library(LockstepTriage MLIR LINK
  LockstepCase
  LockstepCheck
  LockstepNative
  LockstepPipeline
  LockstepToolkit
)
