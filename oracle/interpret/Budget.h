// Shares a comparison's steps among its inputs.

#ifndef LOCKSTEP_ORACLE_INTERPRET_BUDGET_H
#define LOCKSTEP_ORACLE_INTERPRET_BUDGET_H

#include "oracle/interpret/Compare.h"

namespace lockstep {

/// The first defined runs show how long the program usually takes. The rest is
/// scaled to that, so that a small function is checked quickly even though some
/// inputs make its loops run on and on.
class Budget {
public:
  explicit Budget(const CompareOptions &options) : options(options) {}

  /// Whether to try another input, after `agreed` have agreed.
  bool allowsMore(unsigned agreed) const;
  /// The most that the source may take on `input`.
  uint64_t getSteps(const Input &input) const;
  void spend(const Outcome &source);

private:
  uint64_t getTotal() const;

  const CompareOptions &options;
  unsigned tries = 0, defined = 0;
  bool mayBeEndless = false;
  uint64_t spent = 0, usual = 0;
};

} // namespace lockstep

#endif // LOCKSTEP_ORACLE_INTERPRET_BUDGET_H
