// When the prover must stop.

#ifndef LOCKSTEP_ORACLE_PROVE_DEADLINE_H
#define LOCKSTEP_ORACLE_PROVE_DEADLINE_H

#include <chrono>

namespace lockstep::prover {

using Deadline = std::chrono::steady_clock::time_point;
inline bool hasPassed(Deadline deadline) {
  return std::chrono::steady_clock::now() >= deadline;
}

} // namespace lockstep::prover

#endif // LOCKSTEP_ORACLE_PROVE_DEADLINE_H
