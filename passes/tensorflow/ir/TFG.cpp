// The generated definitions of the tfg dialect.

#include "passes/tensorflow/ir/TFG.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "passes/tensorflow/ir/TFGDialect.cpp.inc"
#include "passes/tensorflow/ir/TFGInterfaces.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "passes/tensorflow/ir/TFGAttrs.cpp.inc"
#define GET_OP_CLASSES
#include "passes/tensorflow/ir/TFGOps.cpp.inc"

void lockstep::tfg::TFGDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "passes/tensorflow/ir/TFGAttrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "passes/tensorflow/ir/TFGOps.cpp.inc"
      >();
  allowUnknownOperations();
}
