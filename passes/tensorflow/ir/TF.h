// The tf dialect.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_IR_TF_H
#define LOCKSTEP_PASSES_TENSORFLOW_IR_TF_H

#include "passes/tensorflow/ir/TFType.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace lockstep::tf::detail {
mlir::Speculation::Speculatability
getElementwiseSpeculatability(mlir::Operation *op);
} // namespace lockstep::tf::detail

#include "passes/tensorflow/ir/TFDialect.h.inc"
#define GET_OP_CLASSES
#include "passes/tensorflow/ir/TFOps.h.inc"

#endif // LOCKSTEP_PASSES_TENSORFLOW_IR_TF_H
