// Pairs data with control tokens, and edits the tokens that an op waits for.

#ifndef LOCKSTEP_PASSES_TENSORFLOW_IR_TOKENS_H
#define LOCKSTEP_PASSES_TENSORFLOW_IR_TOKENS_H

#include "passes/tensorflow/ir/TFG.h"

namespace lockstep::tfg {

using Arguments = mlir::Block::BlockArgListType;

inline bool isTokenType(mlir::Type type) {
  return llvm::isa<tf_type::ControlType>(type);
}
inline bool isToken(mlir::Value value) { return isTokenType(value.getType()); }

// The queries fail, in any build, unless their preconditions hold. A region has
// the *split* layout if it is one block with all its data arguments, then as
// many tokens.

/// The first half of the arguments of a region with the split layout.
mlir::FailureOr<Arguments> getLoopDataArguments(mlir::Region &region);
/// The second half.
mlir::FailureOr<Arguments> getLoopTokens(mlir::Region &region);
/// The partner of a data argument of a region with the split layout.
mlir::FailureOr<mlir::BlockArgument> getLoopTokenOf(mlir::BlockArgument data);
/// The partner of a token argument of a region with the split layout.
mlir::FailureOr<mlir::BlockArgument> getLoopDataOf(mlir::BlockArgument token);

/// For a value that is not a token: its producer's token, or its partner among
/// the arguments of a tfg function or loop. Null if there is neither.
mlir::FailureOr<mlir::Value> lookUpToken(mlir::Value data);
/// For a token: its producer's first data result, or its partner among the
/// arguments of a tfg function or loop. Null if there is neither.
mlir::FailureOr<mlir::Value> lookUpData(mlir::Value token);

/// The operands before, and from, the tokens at the end.
mlir::OperandRange getDataOperands(mlir::Operation *op);
mlir::OperandRange getTokenOperands(mlir::Operation *op);
/// The results before the tokens at the end.
mlir::ResultRange getDataResults(mlir::Operation *op);

/// Whether `op` can be made to wait for a token.
bool acceptsTokens(mlir::Operation *op);
/// Replaces the tokens of an op that accepts them. A `tfg.return` keeps its
/// `control_ret_attrs` by position.
void setTokenOperands(mlir::Operation *op, llvm::ArrayRef<mlir::Value> tokens);

/// Of an op that has `operandSegmentSizes`. Segments count back from the last,
/// which is 0.
void setSegmentSize(mlir::Operation *op, unsigned fromEnd, unsigned size);

} // namespace lockstep::tfg

#endif // LOCKSTEP_PASSES_TENSORFLOW_IR_TOKENS_H
