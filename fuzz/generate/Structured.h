// What the generators of linalg.generic and of named ops share.

#ifndef LOCKSTEP_FUZZ_GENERATE_STRUCTURED_H
#define LOCKSTEP_FUZZ_GENERATE_STRUCTURED_H

#include "fuzz/generate/Dialects.h"

namespace lockstep::inline gen {

/// Whether the next structured op works on tensors or on buffers.
Kind structuredKind(ProgramBuilder &g);

/// The output of a structured op, which overlaps none of its `inputs`. Unless
/// it `isRead`, it may be a tensor.empty.
mlir::Value someOutput(ProgramBuilder &g, Kind kind,
                       llvm::ArrayRef<int64_t> extents, mlir::Type element,
                       bool isRead, mlir::ValueRange inputs);

/// The types of the results of a structured op with these outputs.
llvm::SmallVector<mlir::Type> resultsFor(mlir::ValueRange outputs);

/// Brings the results of a structured op into scope, and notes its accesses.
bool builtStructured(ProgramBuilder &g, mlir::Operation *op);

/// An element type to accumulate `input` in: often its own, or a wider one.
mlir::Type accumulatorFor(ProgramBuilder &g, mlir::Type input);

/// Builds the named op `linalg.NAME`. Sometimes it is then written out as a
/// linalg.generic, perhaps with a small change, for passes to recognise or not.
bool buildNamed(ProgramBuilder &g, llvm::StringRef name,
                mlir::ValueRange inputs, mlir::Value output,
                llvm::ArrayRef<mlir::NamedAttribute> attributes = {});

/// Sometimes, the attribute that makes an op extend its inputs with zeros.
llvm::SmallVector<mlir::NamedAttribute, 3> someCast(ProgramBuilder &g);

/// The first input of a named op, which decides the rest.
struct Subject : Fact {
  explicit Subject(ProgramBuilder &g);
  /// One of rank `rank`, if need be a new one.
  Subject(ProgramBuilder &g, size_t rank);

  mlir::Value input(llvm::ArrayRef<int64_t> shape) const {
    return shapedValue(g, kind, shape, element);
  }
  mlir::Value overwritten(llvm::ArrayRef<int64_t> shape,
                          mlir::ValueRange inputs) const {
    return someOutput(g, kind, shape, element, /*isRead=*/false, inputs);
  }
  /// Named ops have no arithmetic on `index`, and little on `i1`.
  bool isArithmetic() const {
    return !element.isIndex() && widthOf(element) > 1;
  }

  ProgramBuilder &g;
  Kind kind;
  mlir::Type element;
};

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_STRUCTURED_H
