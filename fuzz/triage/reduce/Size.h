// How far a candidate is from the simplest.

#ifndef LOCKSTEP_FUZZ_TRIAGE_REDUCE_SIZE_H
#define LOCKSTEP_FUZZ_TRIAGE_REDUCE_SIZE_H

#include "fuzz/triage/reduce/Candidate.h"

namespace lockstep::reduce {

/// Ordered by each member in turn. The search accepts only what is smaller,
/// which is why it ends.
struct Size {
  uint64_t ops = 0;
  /// Values, and the uses that tie them together.
  uint64_t wiring = 0;
  uint64_t types = 0;
  uint64_t attributes = 0;
  uint64_t input = 0;

  static Size of(const Candidate &candidate);
  friend auto operator<=>(const Size &, const Size &) = default;
};

} // namespace lockstep::reduce

#endif // LOCKSTEP_FUZZ_TRIAGE_REDUCE_SIZE_H
