// The entry points through which mlir-opt loads the dialects and passes.

#include "passes/tensorflow/Register.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

static constexpr const char *pluginName = "LockstepTensorFlow";

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, pluginName, LOCKSTEP_VERSION,
          [](mlir::DialectRegistry *registry) {
            lockstep::registerTensorFlowDialects(*registry);
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, pluginName, LOCKSTEP_VERSION,
          lockstep::registerTensorFlowPasses};
}
