// TensorFlow's tensors and variables in the core: shapes, broadcasting, loops.

#ifndef LOCKSTEP_PASSES_HARNESS_SEMANTICS_TENSORS_H
#define LOCKSTEP_PASSES_HARNESS_SEMANTICS_TENSORS_H

#include "oracle/semantics/Lowering.h"

namespace lockstep::tf {

/// A value in the core, and the type that says how to read it.
struct Tensor {
  Vals values;
  mlir::Type type;
};

Tensor getTensor(Lowering &b, mlir::Value value);

/// Whether `type` is that of a handle to a variable that has semantics: one
/// that holds numbers of a known rank. Such a handle is a view of a buffer.
bool isVariable(mlir::Type type);

/// The value as one of type `to`; undefined if its shape does not fit.
Vals fit(Lowering &b, const Tensor &tensor, mlir::Type to);
/// The same for a list. Tokens have no values, so they may trail on either
/// side.
Vals fit(Lowering &b, ValRange values, mlir::TypeRange from,
         mlir::TypeRange to);

/// The one element of a tensor that must have rank 0.
Val getScalar(Lowering &b, const Tensor &tensor);
/// A tensor of rank 0.
Tensor wrapScalar(Lowering &b, Val scalar, mlir::Type element);

/// Broadcasts as NumPy does, and computes each element, of type `element`.
Tensor mapElements(Lowering &b, llvm::ArrayRef<Tensor> operands,
                   mlir::Type element,
                   llvm::function_ref<Val(ValRange)> meaning);

/// What a loop's test decides, and what it hands to the body or to the exit.
struct Test {
  Val goesOn;
  Vals forwarded;
};
/// Runs `test`, then `body`, until `test` says no. Returns what it forwarded.
Vals repeat(Lowering &b, ValRange initial,
            llvm::function_ref<Test(ValRange)> test,
            llvm::function_ref<Vals(ValRange)> body);

} // namespace lockstep::tf

#endif // LOCKSTEP_PASSES_HARNESS_SEMANTICS_TENSORS_H
