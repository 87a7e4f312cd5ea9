# The dialects and passes, for --load-dialect-plugin and --load-pass-plugin.
add_library(LockstepTensorFlowPlugin MODULE Plugin.cpp)
target_link_libraries(LockstepTensorFlowPlugin PRIVATE LockstepTensorFlow)
target_compile_definitions(LockstepTensorFlowPlugin PRIVATE
  LOCKSTEP_VERSION="${PROJECT_VERSION}")
set_target_properties(LockstepTensorFlowPlugin PROPERTIES PREFIX "")
