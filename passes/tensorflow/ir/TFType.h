// The tf_type dialect, and how tensor types relate.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_IR_TFTYPE_H
#define LOCKSTEP_PASSES_TENSORFLOW_IR_TFTYPE_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/TypeRange.h"

#include "passes/tensorflow/ir/TFTypeDialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "passes/tensorflow/ir/TFTypeTypes.h.inc"
#define GET_ATTRDEF_CLASSES
#include "passes/tensorflow/ir/TFTypeAttrs.h.inc"

namespace lockstep::tf_type {

/// Whether the types are equal, or are tensors of one element type with a shape
/// that fits both. This is not transitive.
bool areCompatible(mlir::Type first, mlir::Type second);

/// Whether every shape of the tensor type `from` fits `to`.
bool shapeAlwaysFits(mlir::Type from, mlir::Type to);

/// What the variable holds, if `type` is that of a handle to one; or null.
mlir::TensorType getVariableType(mlir::Type type);

/// Values that a verifier's message can name, in the singular.
struct NamedTypes {
  template <typename ValuesOrTypes>
  NamedTypes(llvm::StringRef name, const ValuesOrTypes &list)
      : name(name), types(mlir::TypeRange(list)) {}

  llvm::StringRef name;
  mlir::TypeRange types;
};

/// Reports on `op` unless the two lists are compatible, place by place.
mlir::LogicalResult verifyCompatible(mlir::Operation *op, NamedTypes from,
                                     NamedTypes to);

} // namespace lockstep::tf_type

#endif // LOCKSTEP_PASSES_TENSORFLOW_IR_TFTYPE_H
