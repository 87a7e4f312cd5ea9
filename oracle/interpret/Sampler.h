// Draws values that tend to show faults.

#ifndef LOCKSTEP_ORACLE_INTERPRET_SAMPLER_H
#define LOCKSTEP_ORACLE_INTERPRET_SAMPLER_H

#include "oracle/core/Program.h"
#include "oracle/core/Random.h"

namespace lockstep {

/// How far from the ordinary a value may be.
enum class Temper : uint8_t {
  /// From 0 to 3: a fit index or trip count.
  Tiny,
  /// Small, of either sign; floats whose sums are exact.
  Mild,
  /// Any bits; floats of moderate size, whose sums are rounded.
  Noisy,
  /// Often at a boundary of the type, or near a constant of the program.
  Edgy,
  /// One of the few values that rewrites get wrong, so that they meet.
  Extreme,
};

class Sampler {
public:
  /// Favours the program's constants from now on.
  void addConstants(const core::Program &program);
  void clear();

  /// Of a type of at most 64 bits.
  uint64_t draw(core::Type type, Temper temper, core::Random &random) const;
  /// Replaces every element.
  void fill(core::Datum &datum, Temper temper, core::Random &random) const;
  /// One of the integer constants, or a neighbour.
  int64_t drawNearConstant(core::Random &random) const;

private:
  int64_t drawInteger(unsigned width, Temper temper,
                      core::Random &random) const;
  uint64_t drawFloat(core::Type type, Temper temper,
                     core::Random &random) const;
  llvm::APInt drawWide(unsigned width, Temper temper,
                       core::Random &random) const;

  std::vector<int64_t> integers;
  std::vector<double> floats;
  std::vector<llvm::APInt> wideIntegers;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_SAMPLER_H
