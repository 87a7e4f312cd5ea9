// Converts floats of at most 8 bits, by tables of all their values.

#include "oracle/semantics/SmallFloats.h"

#include "oracle/core/Evaluate.h"

#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;

namespace lockstep {

using core::Op;

static const llvm::fltSemantics &getFormat(Type type) {
  return cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics();
}

/// A format of bare exponents is left out: MLIR fixes no rounding for it.
bool isSmallFloat(Type type) {
  auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return real && real.getWidth() <= 8 &&
         APFloat::semanticsHasZero(real.getFloatSemantics());
}

static double decode(const llvm::fltSemantics &format, uint64_t encoding) {
  return APFloat(format, APInt(APFloat::getSizeInBits(format), encoding))
      .convertToDouble();
}

static uint64_t encode(const llvm::fltSemantics &format, double number) {
  APFloat value(number);
  bool losesInfo;
  value.convert(format, APFloat::rmNearestTiesToEven, &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

Val widenSmallFloat(Lowering &b, Val encoding, Type type) {
  core::Type wide = core::Type::f32();
  core::Datum table(wide, int64_t{1} << encoding.type().width);
  for (auto [bits, cell] : llvm::enumerate(table.cells))
    cell.bits = core::fromDouble(wide, decode(getFormat(type), bits));
  return b.extract(b.literal(std::move(table)),
                   b.resize(encoding, b.indexType(), /*isSigned=*/false));
}

Val roundToSmallFloat(Lowering &b, Val value, Type type) {
  const llvm::fltSemantics &format = getFormat(type);
  core::Type small = b.elementType(type), wide = core::Type::f64();
  // Encodings rise with magnitude, and the step past the largest overflows.
  int64_t largest = APFloat::getLargest(format).bitcastToAPInt().getZExtValue();
  auto magnitude = [&](int64_t step) {
    return step <= largest
               ? decode(format, step)
               : 2 * decode(format, largest) - decode(format, largest - 1);
  };
  int64_t size = llvm::PowerOf2Ceil(largest + 2);
  // The least magnitude that rounds to each step, and its encoding by sign.
  core::Datum starts(wide, size), encodings(small, {size, 2});
  for (int64_t step = 0; step < size; ++step) {
    double start = NAN;
    if (step && step <= largest + 1) {
      start = (magnitude(step - 1) + magnitude(step)) / 2;
      if (encode(format, start) == encode(format, magnitude(step - 1)))
        start = std::nextafter(start, INFINITY);
    }
    starts.cells[step].bits = core::fromDouble(wide, start);
    encodings.cells[2 * step].bits = encode(format, magnitude(step));
    encodings.cells[2 * step + 1].bits = encode(format, -magnitude(step));
  }

  if (value.type() != wide)
    value = b.emit(Op::FConvert, wide, value, 0,
                   static_cast<unsigned>(APFloat::rmNearestTiesToEven));
  Val table = b.literal(std::move(starts)), step = b.index(0);
  Val absolute = b.emit(Op::FAbs, wide, value);
  for (int64_t stride = size / 2; stride; stride /= 2)
    step = b.select(b.fcmp(core::Greater | core::Equal, absolute,
                           b.extract(table, step + stride)),
                    step + stride, step);
  Val isNegative = b.emit(Op::Bitcast, core::Type::integer(64), value) < 0;
  Val rounded = b.extract(
      b.literal(std::move(encodings)),
      {step, b.resize(isNegative, b.indexType(), /*isSigned=*/false)});
  if (!APFloat::semanticsHasNaN(format))
    return b.poisonIf(b.isNaN(value), rounded);
  // By way of `rounded`, the result is as unspecified as the NaN's own bits.
  Val nan =
      rounded | b.constant(small, APFloat::getNaN(format).bitcastToAPInt());
  return b.select(b.isNaN(value), nan, rounded);
}

} // namespace lockstep
