// Draws values that tend to show faults.

#include "oracle/interpret/Sampler.h"

#include "oracle/core/Evaluate.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>

using namespace lockstep::core;
using llvm::APFloat;
using llvm::APInt;

namespace lockstep {

void Sampler::clear() {
  integers.clear();
  floats.clear();
  wideIntegers.clear();
}

void Sampler::addConstants(const Program &program) {
  for (const Function &function : program.functions) {
    for (const Value &value : function.values) {
      if (value.origin != Value::Origin::Constant)
        continue;
      if (value.type.isWide())
        wideIntegers.push_back(function.wideConstants[value.data]);
      else if (value.type.isFloat())
        floats.push_back(toDouble(value.type, value.data));
      else if (value.data > 1)
        integers.push_back(llvm::SignExtend64(value.data, value.type.width));
    }
  }
}

int64_t Sampler::drawNearConstant(Random &random) const {
  uint64_t constant = integers.empty() ? 1 : random.pick(integers);
  static constexpr std::array<int, 6> offsets = {0, 0, 1, 1, -1, 2};
  return random.oneIn(16) ? -constant : constant + random.pick(offsets);
}

int64_t Sampler::drawInteger(unsigned width, Temper temper,
                             Random &random) const {
  if (temper == Temper::Tiny)
    return random.below(4);
  if (temper == Temper::Mild)
    return random.oneIn(4) ? -int64_t{random.below(9)} : random.below(13);
  if (temper == Temper::Noisy)
    return static_cast<int64_t>(random.next()) >>
           (random.oneIn(2) ? 0 : random.below(64));
  if (temper == Temper::Extreme) {
    uint64_t least = uint64_t{1} << (width - 1);
    std::array<uint64_t, 5> extremes = {0, 1, ~uint64_t{0}, least, least - 1};
    return random.pick(extremes);
  }
  uint64_t nudge = uint64_t{random.below(3)} - 1;
  switch (random.below(8)) {
  case 0:
    return nudge;
  case 1:
  case 2:
    return (uint64_t{1} << (width - 1)) + nudge;
  case 3: {
    // Where a narrower type ends.
    unsigned bit = (8u << random.below(3)) - random.below(2);
    uint64_t power = uint64_t{1}
                     << (bit < width && !random.oneIn(3) ? bit
                                                         : random.below(width));
    return (random.oneIn(3) ? -power : power) + nudge;
  }
  case 4:
    return drawInteger(width, Temper::Mild, random);
  default:
    return drawNearConstant(random);
  }
}

uint64_t Sampler::drawFloat(Type type, Temper temper, Random &random) const {
  if (temper == Temper::Tiny)
    return fromDouble(type, random.below(4));
  if (temper == Temper::Mild)
    return fromDouble(type, (static_cast<int>(random.below(49)) - 20) / 4.0);
  if (temper == Temper::Noisy)
    return fromDouble(type,
                      std::ldexp(static_cast<int64_t>(random.next()),
                                 static_cast<int>(random.below(10)) - 66));
  const llvm::fltSemantics &semantics = type.floatSemantics();
  uint64_t sign = random.oneIn(2) ? uint64_t{1} << (type.width - 1) : 0;
  auto bitsOf = [&](const APFloat &value) {
    return value.bitcastToAPInt().getZExtValue() | sign;
  };
  if (temper == Temper::Extreme && random.oneIn(6))
    return fromDouble(type, 1) | sign;
  switch (random.below(temper == Temper::Extreme ? 6 : 12)) {
  case 0:
  case 1:
  case 2:
    return sign;
  case 3:
    return bitsOf(APFloat::getInf(semantics));
  case 4:
    return fromDouble(type, NAN);
  case 5:
    return bitsOf(random.oneIn(2) ? APFloat::getLargest(semantics)
                                  : APFloat::getSmallest(semantics));
  case 6:
    // Around a power of two, where integers stop fitting or being exact.
    return (fromDouble(
                type,
                std::ldexp(1, random.below(type.kind == Kind::F16 ? 16 : 66) -
                                  1)) +
            random.below(3) - 1) |
           sign;
  case 7:
    return fromDouble(type, random.below(6) + 0.5) | sign;
  case 8:
    if (double any = toDouble(type, random.next() >> (64 - type.width));
        !std::isnan(any))
      return fromDouble(type, any);
    return sign;
  case 9:
    return drawFloat(type, Temper::Mild, random);
  default:
    return fromDouble(type, floats.empty() ? 1 : random.pick(floats)) ^ sign;
  }
}

APInt Sampler::drawWide(unsigned width, Temper temper, Random &random) const {
  APInt bits(width, drawInteger(64, temper, random), /*isSigned=*/true);
  if (temper == Temper::Noisy)
    for (unsigned filled = 64; filled < width; filled += 64)
      bits = bits.shl(64) ^ random.next();
  if (temper < Temper::Edgy || random.oneIn(4))
    return bits;
  APInt base =
      !wideIntegers.empty() && random.oneIn(2)
          ? random.pick(wideIntegers).sextOrTrunc(width)
          : APInt::getOneBitSet(width, random.oneIn(2) ? width - 1
                                                       : random.below(width));
  return base + random.below(3) - 1;
}

uint64_t Sampler::draw(Type type, Temper temper, Random &random) const {
  if (type.isFloat())
    return drawFloat(type, temper, random);
  return drawInteger(type.width, temper, random) &
         llvm::maskTrailingOnes<uint64_t>(type.width);
}

void Sampler::fill(Datum &datum, Temper temper, Random &random) const {
  datum.wide.clear();
  size_t count = datum.cells.size();
  for (size_t i = 0; i < count; ++i) {
    // Drawing is slow, and so many values are enough to tell cells apart.
    constexpr size_t mostDrawn = 1024;
    if (i >= mostDrawn) {
      datum.cells[i] = datum.cells[random.below(mostDrawn)];
      continue;
    }
    // One NaN or extreme among many ordinary values hides the least.
    Temper own = temper == Temper::Edgy && count > 4 && !random.oneIn(4)
                     ? Temper::Mild
                     : temper;
    if (datum.element.isWide())
      datum.set(i, drawWide(datum.element.width, own, random));
    else
      datum.cells[i] = {draw(datum.element, own, random)};
  }
}

} // namespace lockstep
