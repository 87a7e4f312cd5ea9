// What is telling about a reduced program.

#ifndef LOCKSTEP_FUZZ_TRIAGE_SHAPE_H
#define LOCKSTEP_FUZZ_TRIAGE_SHAPE_H

#include "mlir/IR/BuiltinOps.h"

#include <set>

namespace lockstep {

std::set<std::string> getShape(mlir::ModuleOp program);

} // namespace lockstep

#endif // LOCKSTEP_FUZZ_TRIAGE_SHAPE_H
