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

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_STRUCTURED_H
