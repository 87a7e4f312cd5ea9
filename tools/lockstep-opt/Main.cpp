// mlir-opt, with the TensorFlow dialects and passes.

#include "passes/tensorflow/Register.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  lockstep::registerTensorFlowDialects(registry);
  lockstep::registerTensorFlowPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "Lockstep's optimizer driver", registry));
}
