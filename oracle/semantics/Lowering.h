// What an op's meaning is written against.

#ifndef LOCKSTEP_ORACLE_SEMANTICS_LOWERING_H
#define LOCKSTEP_ORACLE_SEMANTICS_LOWERING_H

#include "oracle/core/Builder.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"

#include <array>

namespace lockstep {

using core::Val;
using core::ValRange;
using core::Vals;
using core::View;

class Translator;

/// A core builder that knows the MLIR values in scope. Each stands for the core
/// values that its type's `core::Port` lists; ranges of them are concatenated.
class Lowering : public core::Builder {
public:
  Lowering(Translator &translator, unsigned function,
           llvm::ArrayRef<core::Type> arguments);

  // Types.
  const core::Port &getPort(mlir::Type type);
  /// Of a scalar, or of the innermost elements of a shaped type.
  core::Type elementType(mlir::Type type) { return getPort(type).element; }
  /// The `elementType` of the op's first result.
  core::Type resultType(mlir::Operation *op) {
    return elementType(op->getResult(0).getType());
  }
  llvm::SmallVector<core::Type, 8> getTypes(mlir::TypeRange types);

  // Values.
  /// A scalar, or a ranked tensor or vector. In an elementwise op, the element.
  Val get(mlir::Value value);
  Vals getAll(mlir::ValueRange values);
  /// A constant index, or a value.
  Val get(mlir::OpFoldResult mixed);
  Vals getAll(llvm::ArrayRef<mlir::OpFoldResult> mixed);
  Vals indices(llvm::ArrayRef<int64_t> numbers);
  template <size_t N>
  std::array<Val, N> operands(mlir::Operation *op) {
    std::array<Val, N> result;
    for (size_t i = 0; i < N; ++i)
      result[i] = get(op->getOperand(i));
    return result;
  }
  /// A ranked memref.
  View getView(mlir::Value memref);
  /// Of a ranked tensor, vector or memref; constants where the type has them.
  Vals getSizes(mlir::Value shaped);
  void bind(mlir::ValueRange values, ValRange with);
  /// Values of these types that are poison throughout; dynamic sizes are 0.
  Vals poisonOf(mlir::TypeRange types);
  /// A number, or dense elements; nothing for any other attribute.
  std::optional<Val> getConstant(mlir::Attribute attribute);
  /// Converts between ranked and unranked, and among static and dynamic sizes
  /// and layouts. Undefined if the value does not fit `to`.
  Vals castShaped(ValRange value, mlir::Type from, mlir::Type to);

  // Ops and regions.
  void lower(mlir::Operation *op);
  /// The same, with `meaning` in place of the op's own.
  void lower(mlir::Operation *op, llvm::function_ref<Vals()> meaning);
  /// Runs a region here, and returns the operands of the terminator that leaves
  /// it. That terminator itself is not lowered.
  Vals region(mlir::Region &region, ValRange arguments = {});
  /// For a branch in a region of several blocks: the successor's core block.
  core::BlockId getBlock(mlir::Block *block);
  /// Calls a function, which may have no body.
  Vals call(mlir::Operation *caller, mlir::SymbolRefAttr callee,
            mlir::ValueRange arguments);
  /// The view of the global that `define` describes when it is first used.
  View global(mlir::Operation *symbol,
              llvm::function_ref<core::Global()> define);
  /// Prints `text`; or prints a 64-bit `value`, with `text` as a printf format.
  void print(llvm::StringRef text, Val value = {});
  /// Treats the op as one with no semantics, and returns its results.
  /// Given an `effect`, that is taken to be all that passes know of the op.
  Vals uninterpreted(mlir::Operation *op,
                     std::optional<core::External::Effect> effect = {});
  /// Whether the op is known here, or to the program that ran the passes.
  bool isRegistered(mlir::Operation *op);
  /// Fails the translation, naming `op`. Returns stand-ins for its results.
  Vals unsupported(mlir::Operation *op, const llvm::Twine &why);

  // Affine expressions; overflow gives poison. Operands are the dimensions,
  // then the symbols.
  Val evaluate(mlir::AffineExpr expr, ValRange operands, unsigned numDims);
  Vals evaluate(mlir::AffineMap map, ValRange operands);

private:
  Vals lowerElementwise(mlir::Operation *op,
                        llvm::function_ref<Vals()> meaning);
  Vals lowerGraph(mlir::Region &region);
  Vals runExternal(core::External external, ValRange operands);
  ValRange lookUp(mlir::Value value);

  Translator &translator;
  unsigned function;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_SEMANTICS_LOWERING_H
