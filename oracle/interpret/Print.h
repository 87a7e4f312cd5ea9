// The text that a run prints.

#ifndef LOCKSTEP_ORACLE_INTERPRET_PRINT_H
#define LOCKSTEP_ORACLE_INTERPRET_PRINT_H

#include "oracle/interpret/Run.h"

namespace lockstep {

/// Writes what `mlir-runner` would for these events of `program`: prints, and
/// calls to its utilities, such as `printMemrefF32`. Other events print
/// nothing.
void printEvents(llvm::raw_ostream &os, const core::Program &program,
                 llvm::ArrayRef<Event> events);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_PRINT_H
