// Spells concrete values as MLIR ops.

#ifndef LOCKSTEP_ORACLE_NATIVE_LITERAL_H
#define LOCKSTEP_ORACLE_NATIVE_LITERAL_H

#include "oracle/interpret/Run.h"

#include "mlir/IR/Builders.h"

namespace lockstep {

/// A constant scalar, vector or tensor; zeros where `value` is null or does not
/// fit. Null for any other type.
mlir::Value makeLiteral(mlir::OpBuilder &builder, mlir::Location location,
                        mlir::Type type, const core::Datum *value);

/// As `makeLiteral`, and a buffer is allocated and filled. If the argument has
/// a placement and `storage` is given, it is a view of that flat buffer.
mlir::Value makeArgument(mlir::ImplicitLocOpBuilder &builder, mlir::Type type,
                         const Argument &argument,
                         mlir::Value storage = nullptr);

/// How many cells the allocation of a placed argument needs.
int64_t getExtent(const Placement &placement, llvm::ArrayRef<int64_t> sizes);

/// Stores `contents` in a buffer of its sizes.
void fillBuffer(mlir::ImplicitLocOpBuilder &builder, mlir::Value buffer,
                const core::Datum &contents);

/// An element, by row-major index, of a scalar, vector, tensor or buffer.
mlir::Value readElement(mlir::ImplicitLocOpBuilder &builder, mlir::Value value,
                        llvm::ArrayRef<int64_t> sizes, int64_t index);

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_NATIVE_LITERAL_H
