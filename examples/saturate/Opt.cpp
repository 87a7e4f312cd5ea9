// mlir-opt, with the `sat` dialect.

#include "Register.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  sat::registerDialect(registry);
  sat::registerPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "sat-opt", registry));
}
