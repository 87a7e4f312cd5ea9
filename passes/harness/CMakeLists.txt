# The semantics and generators, which join Lockstep as a user's dialect would.
lockstep_library(LockstepTensorFlowHarness MLIR LINK LockstepTensorFlow LockstepToolkit)
