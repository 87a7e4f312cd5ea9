// Loads and stores of one element of a memref, whatever its type.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_ACCESS_H
#define LOCKSTEP_ORACLE_SEMANTICS_ACCESS_H

#include "oracle/semantics/Lowering.h"

namespace lockstep {

/// The element may be a scalar, a vector or itself a memref.
Vals loadElement(Lowering &b, mlir::Value memref, ValRange indices);
void storeElement(Lowering &b, mlir::Value memref, mlir::Value element,
                  ValRange indices);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_ACCESS_H
