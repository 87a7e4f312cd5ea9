// Makes small edits to modules that hold any ops.

#ifndef LOCKSTEP_FUZZ_GENERATE_MUTATE_H
#define LOCKSTEP_FUZZ_GENERATE_MUTATE_H

#include "fuzz/generate/ProgramBuilder.h"

namespace lockstep::inline gen {

/// See Generator::mutate.
mlir::OwningOpRef<mlir::ModuleOp>
mutateModule(ProgramBuilder &g, mlir::ModuleOp module, mlir::ModuleOp donor,
             Choices &choices, const GenerateOptions &options);

} // namespace lockstep::inline gen

#endif // LOCKSTEP_FUZZ_GENERATE_MUTATE_H
