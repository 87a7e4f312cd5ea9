lockstep_unit_tests(passes MLIR LINK LockstepTensorFlow)
