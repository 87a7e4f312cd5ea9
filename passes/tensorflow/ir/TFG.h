// The tfg dialect.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_IR_TFG_H
#define LOCKSTEP_PASSES_TENSORFLOW_IR_TFG_H

#include "passes/tensorflow/ir/TFType.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

/// What the ops of one kind share, for the generated classes to call.
namespace lockstep::tfg::detail {

void nameResults(mlir::Operation *op, mlir::OpAsmSetValueNameFn setName);

#define LOCKSTEP_TFG_KIND(Kind)                                                \
  mlir::ParseResult parse##Kind(mlir::OpAsmParser &, mlir::OperationState &);  \
  void print##Kind(mlir::Operation *, mlir::OpAsmPrinter &);                   \
  mlir::LogicalResult verify##Kind(mlir::Operation *);
LOCKSTEP_TFG_KIND(For)
LOCKSTEP_TFG_KIND(While)
LOCKSTEP_TFG_KIND(If)
LOCKSTEP_TFG_KIND(Case)
#undef LOCKSTEP_TFG_KIND

} // namespace lockstep::tfg::detail

#include "passes/tensorflow/ir/TFGDialect.h.inc"
#include "passes/tensorflow/ir/TFGInterfaces.h.inc"
#define GET_ATTRDEF_CLASSES
#include "passes/tensorflow/ir/TFGAttrs.h.inc"
#define GET_OP_CLASSES
#include "passes/tensorflow/ir/TFGOps.h.inc"

namespace lockstep::tfg {

/// An array with the shape of each data result.
constexpr llvm::StringLiteral outputShapesName = "_output_shapes";

inline bool isNode(mlir::Operation *op) {
  return !op->isRegistered() && op->getName().getDialectNamespace() ==
                                    TFGDialect::getDialectNamespace();
}

/// For, While, If or Case, in any form.
inline bool isRegionOp(mlir::Operation *op) {
  return op->isRegistered() && llvm::isa<TFGDialect>(op->getDialect()) &&
         op->getNumRegions() != 0 && op->getNumResults() != 0;
}

inline bool isWhile(mlir::Operation *op) {
  return llvm::isa<WhileRegionOp, StatelessWhileRegionOp,
                   StatefulWhileRegionOp>(op);
}

} // namespace lockstep::tfg

#endif // LOCKSTEP_PASSES_TENSORFLOW_IR_TFG_H
