// The meaning of vector.print: a print of each scalar and punctuation mark.

#include "oracle/semantics/Dialects.h"
#include "oracle/semantics/Semantics.h"
#include "oracle/semantics/Shaped.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/FloatingPointMode.h"

using namespace mlir;
using vector::PrintPunctuation;

namespace lockstep {

static void printMark(Lowering &b, PrintPunctuation mark) {
  switch (mark) {
  case PrintPunctuation::NoPunctuation:
    return;
  case PrintPunctuation::NewLine:
    return b.print("\n");
  case PrintPunctuation::Comma:
    return b.print(", ");
  case PrintPunctuation::Open:
    return b.print("( ");
  case PrintPunctuation::Close:
    return b.print(" )");
  }
}

static void printScalar(Lowering &b, Type type, Val value) {
  if (value.type().isFloat()) {
    if (value.type() != core::Type::f64())
      value =
          b.emit(core::Op::FConvert, core::Type::f64(), value, 0,
                 static_cast<unsigned>(llvm::RoundingMode::NearestTiesToEven));
    return b.print("%g", value);
  }
  // Whatever is narrower than 64 bits fits a signed print, so that widening it
  // first makes no difference.
  bool isUnsigned = type.isIndex() || type.isUnsignedInteger();
  b.print(isUnsigned && value.type().width == 64 ? "%llu" : "%lld",
          b.resize(value, core::Type::integer(64),
                   !isUnsigned && value.type().width > 1));
}

static void printNested(Lowering &b, Type element, Val vector, ValRange sizes,
                        ValRange at) {
  if (at.size() == sizes.size())
    return printScalar(b, element, laneOf(vector, at));
  printMark(b, PrintPunctuation::Open);
  Val size = sizes[at.size()];
  b.forEach(size, [&](ValRange index) {
    printNested(b, element, vector, sizes, chain(at, index));
    b.ifThen(index[0] < size - 1,
             [&] { printMark(b, PrintPunctuation::Comma); });
  });
  printMark(b, PrintPunctuation::Close);
}

static void print(vector::PrintOp op, Lowering &b) {
  if (std::optional<StringRef> text = op.getStringLiteral())
    return b.print(*text);
  if (Value source = op.getSource()) {
    const core::Port &port = b.getPort(source.getType());
    if (port.opaque || port.element.isWide()) {
      b.uninterpreted(op);
      return;
    }
    Vals sizes = staticSizes(b, source.getType());
    if (sizes.empty() && isa<VectorType>(source.getType()))
      sizes.push_back(b.index(1));
    printNested(b, getElementTypeOrSelf(source), b.get(source), sizes, {});
  }
  printMark(b, op.getPunctuation());
}

void addVectorPrintSemantics(Semantics &semantics) {
  semantics.add<vector::PrintOp>(print);
}

} // namespace lockstep
