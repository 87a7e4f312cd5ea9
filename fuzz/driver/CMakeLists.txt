lockstep_library(LockstepDriver MLIR LINK
  LockstepCampaign
  LockstepCheck
  LockstepPipeline
  LockstepProve
  LockstepToolkit
  LockstepTriage
)
set_property(SOURCE Driver.cpp PROPERTY COMPILE_DEFINITIONS
  LOCKSTEP_VERSION="${PROJECT_VERSION}")
