lockstep_unit_tests(generate MLIR LINK LockstepCampaign)
