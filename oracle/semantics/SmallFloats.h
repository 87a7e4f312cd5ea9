// Floats of at most 8 bits. The core has no such types, so each is an opaque
// integer that holds its encoding, and only conversions give it a meaning.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_SMALLFLOATS_H
#define LOCKSTEP_ORACLE_SEMANTICS_SMALLFLOATS_H

#include "oracle/semantics/Lowering.h"

namespace lockstep {

/// Of a scalar type, or of the elements of a shaped one.
bool isSmallFloat(mlir::Type type);
/// Exact; gives an f32.
Val widenSmallFloat(Lowering &b, Val encoding, mlir::Type type);
/// From any float of the core, to nearest even.
Val roundToSmallFloat(Lowering &b, Val value, mlir::Type type);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_SMALLFLOATS_H
