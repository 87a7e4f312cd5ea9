// The `sat` dialect.

#ifndef SATURATE_SAT_H
#define SATURATE_SAT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "SatDialect.h.inc"
#define GET_OP_CLASSES
#include "Sat.h.inc"

#endif // SATURATE_SAT_H
