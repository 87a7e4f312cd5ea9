// The values that a function's ops held in one run.

#ifndef LOCKSTEP_FUZZ_TRIAGE_TRACE_H
#define LOCKSTEP_FUZZ_TRIAGE_TRACE_H

#include "oracle/interpret/Run.h"
#include "oracle/semantics/Translate.h"

namespace lockstep {

/// What one SSA value held. A buffer has its sizes, but no cells.
struct History {
  struct Sighting {
    core::Datum value;
    /// Orders the sightings of all values of a run.
    uint64_t time = 0;
  };

  /// The first few.
  llvm::SmallVector<Sighting, 1> sightings;
  core::Datum last;
  uint64_t count = 0;
};

/// Only values that the run computed have an entry.
using Trace = llvm::DenseMap<mlir::Value, History>;

/// Empty if the function has no semantics, or the input does not fit it.
Trace recordTrace(Translation &translation, mlir::FunctionOpInterface entry,
                  const Input &input, unsigned sightings = 1);

/// Bends `input` to the signature and globals of `program`, keeping what it
/// can. An argument without cells gets small, distinct values.
void fitInput(Input &input, const core::Program &program);

/// `datum` with other sizes and another element type: cropped, or padded with
/// small values.
core::Datum reshapeDatum(const core::Datum &datum, core::Type element,
                         llvm::ArrayRef<int64_t> sizes);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_TRACE_H
