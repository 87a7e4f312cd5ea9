lockstep_unit_tests(triage MLIR LINK LockstepTriage)
