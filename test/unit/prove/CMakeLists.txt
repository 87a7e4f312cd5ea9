lockstep_unit_tests(prove MLIR LINK LockstepProve LockstepToolkit)
# The mutants start from the pairs of the lit tests.
set_tests_properties(prove PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
